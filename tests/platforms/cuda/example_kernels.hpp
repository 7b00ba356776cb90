#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "../../../docs/examples/attention.cuh"
#include "../../../docs/examples/gemm.cuh"
#include "../../../docs/examples/quantised_gemv.cuh"
#include "../../../docs/examples/tensor_core_gemm.cuh"
#include "../../../docs/examples/transpose.cuh"
#include "twins.hpp"

// Checks the example kernels and their twins against plain loops, in storage of exactly the needed size. Whoever
// includes it provides `device_vector`, `launch_size` and `launch`. The products' values are small integers, so their
// sums are exact in any order.
class kernel_checks {
 public:
  int failures = 0;

  void gemm(int m, int n, int k) {
    const auto a = filled<float>(m * k, [](int i) { return value(i); });
    const auto b = filled<float>(k * n, [](int i) { return value(i + 5); });
    const auto expected = [&](int i, int j) {
      float sum = 0;
      for (int p = 0; p != k; ++p) sum += value(i * k + p) * value(p * n + j + 5);
      return sum;
    };
    const launch_size size{{tiles(n, 64), tiles(m, 64)}, 256};
    check<float>("gemm", {m, n}, expected, [&](float* c) {
      return launch(gemm::kernel, size, gemm::A{a.data(), {m, k}}, gemm::B{b.data(), {k, n}}, gemm::C{c, {m, n}});
    });
    for (const auto twin : TWINS(gemm)) {
      check<float>("  its twin", {m, n}, expected,
                   [&](float* c) { return launch(twin, size, a.data(), b.data(), c, m, n, k); });
    }
  }

  void transpose(int m, int n) {
    const auto in = filled<float>(m * n, [](int i) { return static_cast<float>(i); });
    const auto expected = [&](int j, int i) { return static_cast<float>(i * n + j); };
    const launch_size size{{tiles(n, 32)}, 256};
    check<float>("transpose", {n, m}, expected, [&](float* out) {
      return launch(transpose::kernel, size, transpose::In{in.data(), {m, n}}, transpose::Out{out, {n, m}});
    });
    for (const auto twin : TWINS(transpose)) {
      check<float>("  its twin", {n, m}, expected,
                   [&](float* out) { return launch(twin, size, in.data(), out, m, n); });
    }
  }

  template <int M = 128, int N = 128, int K = 64, int WarpsM = 2, int WarpsN = 2>
  void tensor_core_gemm(int m, int n, int k, bool with_twins = true) {
    const rows_of inner{1, k, 8};
    const auto element = [&](int row, int p, int salt) { return p < k ? value(row * k + p + salt) : NAN; };
    const auto a =
        filled<half>(rows_of{m, k, 8}.span(), [&](int i) { return element(i / inner.pitch(), i % inner.pitch(), 0); });
    const auto b =
        filled<half>(rows_of{n, k, 8}.span(), [&](int i) { return element(i / inner.pitch(), i % inner.pitch(), 5); });
    const auto expected = [&](int i, int j) {
      float sum = 0;
      for (int p = 0; p != k; ++p) sum += element(i, p, 0) * element(j, p, 5);
      return static_cast<float>(half{sum});
    };
    const rows_of out{m, n, 8};
    const launch_size size{{tiles(n, N), tiles(m, M)}, 32 * WarpsM * WarpsN, sizeof(tensor_core_gemm::tiles<M, N, K>)};
    check<half>("tensor-core gemm", out, expected, [&](half* c) {
      return launch(tensor_core_gemm::kernel<M, N, K, WarpsM, WarpsN>, size,
                    aligned_rows<tensor_core_gemm::A>(a.data(), m, k, inner.pitch()),
                    aligned_rows<tensor_core_gemm::B>(b.data(), n, k, inner.pitch()),
                    aligned_rows<tensor_core_gemm::C>(c, m, n, out.pitch()));
    });
    for (const auto twin : TWINS(tensor_core_gemm)) {
      if (!with_twins) break;
      check<half>("  its twin", out, expected, [&](half* c) {
        return launch(twin, size,
                      gemm_arguments{a.data(), b.data(), c, m, n, k, inner.pitch(), inner.pitch(), out.pitch()});
      });
    }
  }

  /// The pages lie in reverse order. The cache has NaNs past each sequence's end, and the table one more entry of -1.
  void attention(int batch, int length, int heads, int shared_heads) {
    const int used = static_cast<int>(tiles(length, 16));
    const int pages = batch * used;
    const auto table = filled<int>(
        batch * (used + 1), [&](int i) { return i % (used + 1) == used ? -1 : pages - 1 - (i - i / (used + 1)); });
    const auto cached = [&](int salt) {
      return filled<half>(pages * 16 * shared_heads * 128, [&](int i) {
        const int token = i / (shared_heads * 128);
        return (pages - 1 - token / 16) % used * 16 + token % 16 < length ? value(i + salt) / 4 : NAN;
      });
    };
    const auto q = filled<half>(batch * length * heads * 128, [](int i) { return value(i) / 2; });
    const auto k = cached(3);
    const auto v = cached(11);
    int weighed = -1;
    std::vector<double> weights;
    const auto expected = [&](int row, int d) {
      const int query = row / heads % length;
      const auto place = [&](int key) {
        const int page = table.data()[row / heads / length * (used + 1) + key / 16];
        return ((page * 16 + key % 16) * shared_heads + row % heads / (heads / shared_heads)) * 128;
      };
      if (std::exchange(weighed, row) != row) weights.clear();
      for (auto key = static_cast<int>(weights.size()); key <= query; ++key) {
        double score = 0;
        for (int i = 0; i != 128; ++i) score += double{value(row * 128 + i) / 2 * value(place(key) + i + 3) / 4};
        weights.push_back(std::exp(score / std::sqrt(128.0)));
      }
      double sum = 0;
      double total = 0;
      int key = 0;
      for (const double weight : weights) {
        sum += weight * double{value(place(key++) + d + 11) / 4};
        total += weight;
      }
      return static_cast<float>(sum / total);
    };
    const rows_of out{batch * length * heads, 128, 1, 0.004F};
    const launch_size size{{tiles(length, 64), static_cast<unsigned>(heads), static_cast<unsigned>(batch)}, 128};
    const attention::tokens<half>::shape_type tokens{batch, length, heads};
    const auto in_cache = [&](const half* data) {
      return dl::cast<attention::cache>(dl::view{data, attention::cache::shape_type{pages, shared_heads}});
    };
    check<half>("attention", out, expected, [&](half* o) {
      return launch(attention::kernel, size, dl::cast<attention::tokens<const half>>(dl::view{q.data(), tokens}),
                    in_cache(k.data()), in_cache(v.data()), attention::page_table{table.data(), {batch, used + 1}},
                    dl::cast<attention::tokens<half>>(dl::view{o, tokens}));
    });
    for (const auto twin : TWINS(attention)) {
      check<half>("  its twin", out, expected, [&](half* o) {
        return launch(twin, size, q.data(), k.data(), v.data(), table.data(), o, length, heads, shared_heads, used + 1);
      });
    }
  }

  void quantised_gemv(int n, int k) {
    namespace ours = quantised_gemv;
    const rows_of rows{n, k, 32};
    const int groups = rows.pitch() / 32;
    const auto bytes =
        filled<std::uint8_t>((rows.span() + 1) / 2, [](int i) { return static_cast<std::uint8_t>(i % 251 * 73); });
    const auto scales = filled<half>(n * groups, [](int i) { return value(i) / 2; });
    const auto x = filled<half>(k, [](int i) { return value(i + 7); });
    const auto expected = [&](int row, int /*column*/) {
      float sum = 0;
      for (int p = 0; p != k; ++p) {
        const int nibble = bytes.data()[(row * rows.pitch() + p) / 2] >> p % 2 * 4 & 15;
        sum += static_cast<float>(nibble < 8 ? nibble : nibble - 16) * value(row * groups + p / 32) / 2 * value(p + 7);
      }
      return sum;
    };
    check<float>("quantised gemv", {n, 1}, expected, [&](float* y) {
      return launch(ours::kernel, {{tiles(n, 4)}, 128},
                    aligned_rows<ours::weights>(dl::sub_byte<4, int>(bytes.data()), n, k, rows.pitch()),
                    ours::scales{scales.data(), {n, groups}},
                    dl::cast<ours::input>(dl::view{x.data(), ours::input::shape_type{k}}),
                    ours::output{y, ours::output::shape_type{n}});
    });
  }

  void small_sizes() {
    gemm(70, 65, 19);
    gemm(1, 3, 0);
    transpose(70, 33);
    transpose(1, 1);
    tensor_core_gemm(1, 1, 1);
    attention(1, 1, 1, 1);
    quantised_gemv(1, 1);
    quantised_gemv(6, 1061);
#if !defined(DIMLIT_TESTS_FEW_ROUNDS)
    gemm(64, 128, 32);
    tensor_core_gemm(129, 131, 67);
    tensor_core_gemm(3, 2, 0, false);
    tensor_core_gemm<64, 32, 32, 2, 1>(65, 20, 150, false);
    attention(2, 17, 4, 2);
    attention(1, 70, 1, 1);
#endif
  }

 private:
  /// A matrix whose rows start on multiples, and whose storage ends with its last element.
  struct rows_of {
    int rows;
    int columns;
    int multiple = 1;
    float tolerance = 0;

    [[nodiscard]] int pitch() const { return (columns + multiple - 1) / multiple * multiple; }
    [[nodiscard]] int span() const { return rows == 0 ? 0 : (rows - 1) * pitch() + columns; }
  };

  static float value(int i) { return static_cast<float>(i % 1009 * 37 % 101 % 9 - 4); }
  static unsigned tiles(int size, int tile) { return static_cast<unsigned>((size + tile - 1) / tile); }

  template <class View>
  static View aligned_rows(auto data, int rows, int columns, int pitch) {
    return dl::cast<View>(dl::view{data, dl::strided(typename View::shape_type{rows, columns}, pitch, 1)});
  }

  template <class T>
  static device_vector<T> filled(int count, auto make) {
    device_vector<T> all(static_cast<std::size_t>(count));
    for (int i = 0; i != count; ++i) all[static_cast<std::size_t>(i)] = make(i);
    return all;
  }

  /// The gaps between rows must stay as they were. Of a large result, it checks a sample of the rows.
  template <class T>
  void check(const char* name, rows_of size, auto expected, auto run) {
    static constexpr float untouched = -1.5F;
    auto out = filled<T>(size.span(), [](int /*i*/) { return untouched; });
    const double milliseconds = run(out.data());
    const bool is_large = size.rows > 256;
    int wrong = 0;
    for (int i = 0; i < size.rows; i += is_large ? size.rows / 64 | 1 : 1) {
      for (int j = 0; j != (i + 1 == size.rows ? size.columns : size.pitch()); ++j) {
        const float wanted = j < size.columns ? expected(i, j) : untouched;
        wrong += std::fabs(static_cast<float>(out.data()[i * size.pitch() + j]) - wanted) <= size.tolerance ? 0 : 1;
      }
    }
    if (wrong != 0 || is_large)
      std::printf("%s, %d by %d: %d wrong, %.3f ms\n", name, size.rows, size.columns, wrong, milliseconds);
    failures += wrong != 0 ? 1 : 0;
  }
};
