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
#if defined(WITH_HOPPER)
#include "../../../docs/examples/hopper_gemm.cuh"
#endif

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

  /// The twins have the sizes that are the defaults here.
  template <class T = half, int M = 128, int N = 128, int K = 64, int WarpsM = 2, int WarpsN = 2>
  void tensor_core_gemm(int m, int n, int k, [[maybe_unused]] bool with_twins = false) {
    using plan = tensor_core_gemm::plan<T, M, N, K, WarpsM, WarpsN>;
    const launch_size size{{tiles(n, N), tiles(m, M)}, plan::threads, sizeof(typename plan::shared)};
    check_product<plan>("tensor-core gemm", m, n, k, [&](auto a, auto b, auto c) {
      return launch(tensor_core_gemm::kernel<T, M, N, K, WarpsM, WarpsN>, size, a, b, c);
    });
    if constexpr (std::is_same_v<T, half>) {
      for (const auto twin : TWINS(tensor_core_gemm)) {
        if (!with_twins) break;
        check_product<plan>("  its twin", m, n, k,
                            [&](auto a, auto b, auto c) { return launch(twin, size, for_twin(a, b, c)); });
      }
    }
  }

#if defined(WITH_HOPPER)
  struct hopper_views {
    using A = hopper_gemm::A;
    using B = hopper_gemm::B;
    using C = hopper_gemm::C;
  };

  void hopper_gemm(int m, int n, int k) {
    const launch_size size{{tiles(n, 256), tiles(m, 128)}, hopper_gemm::threads, sizeof(hopper_gemm::shared)};
    check_product<hopper_views>("Hopper gemm", m, n, k, [&](auto a, auto b, auto c) {
      return launch(hopper_gemm::kernel, size, hopper_gemm::prepare(a, b, c));
    });
    check_product<hopper_views>("  its twin", m, n, k, [&](auto a, auto b, auto c) {
      return launch(hand_hopper_gemm::kernel, size, hand_hopper_gemm::prepare(for_twin(a, b, c)));
    });
#if defined(WITH_CUTE)
    check_product<hopper_views>("  its twin", m, n, k, [&](auto a, auto b, auto c) {
      return launch(cute_hopper_gemm::kernel, size, cute_hopper_gemm::prepare(for_twin(a, b, c)));
    });
#endif
  }
#endif

  /// The pages lie in reverse order. The cache has NaNs past each sequence's end, and the table one more entry of -1.
  template <int D = 128, int Warps = 4>
  void attention(int batch, int length, int heads, int shared_heads) {
    using views = attention::operands<D>;
    const int used = static_cast<int>(tiles(length, 16));
    const int pages = batch * used;
    const auto table = filled<int>(
        batch * (used + 1), [&](int i) { return i % (used + 1) == used ? -1 : pages - 1 - (i - i / (used + 1)); });
    const auto cached = [&](int salt) {
      return filled<half>(pages * 16 * shared_heads * D, [&](int i) {
        const int token = i / (shared_heads * D);
        return (pages - 1 - token / 16) % used * 16 + token % 16 < length ? value(i + salt) / 4 : NAN;
      });
    };
    const auto q = filled<half>(batch * length * heads * D, [](int i) { return value(i) / 2; });
    const auto k = cached(3);
    const auto v = cached(11);
    int weighed = -1;
    std::vector<double> weights;
    const auto expected = [&](int row, int d) {
      const int query = row / heads % length;
      const auto place = [&](int key) {
        const int page = table.data()[row / heads / length * (used + 1) + key / 16];
        return ((page * 16 + key % 16) * shared_heads + row % heads / (heads / shared_heads)) * D;
      };
      if (std::exchange(weighed, row) != row) weights.clear();
      for (auto key = static_cast<int>(weights.size()); key <= query; ++key) {
        double score = 0;
        for (int i = 0; i != D; ++i) score += double{value(row * D + i) / 2 * value(place(key) + i + 3) / 4};
        weights.push_back(std::exp(score / std::sqrt(double{D})));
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
    const rows_of out{batch * length * heads, D, 1, 0.004F};
    const launch_size size{{tiles(length, 16 * Warps), static_cast<unsigned>(heads), static_cast<unsigned>(batch)},
                           32 * Warps,
                           sizeof(half) * 3 * 16 * Warps * D};
    const typename views::output::shape_type tokens{batch, length, heads};
    const auto in_cache = [&](const half* data) {
      return dl::cast<typename views::cache>(dl::view{data, typename views::cache::shape_type{pages, shared_heads}});
    };
    check<half>("attention", out, expected, [&](half* o) {
      return launch(attention::kernel<D, Warps>, size, dl::cast<typename views::input>(dl::view{q.data(), tokens}),
                    in_cache(k.data()), in_cache(v.data()), attention::page_table{table.data(), {batch, used + 1}},
                    dl::cast<typename views::output>(dl::view{o, tokens}));
    });
    for (const auto twin : TWINS(attention)) {
      if (D != 128 || Warps != 4) break;
      check<half>("  its twin", out, expected, [&](half* o) {
        return launch(twin, {size.blocks, size.threads}, q.data(), k.data(), v.data(), table.data(), o, length, heads,
                      shared_heads, used + 1);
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
    tensor_core_gemm(1, 1, 1, true);
    attention(1, 1, 1, 1);
    quantised_gemv(1, 1);
    quantised_gemv(6, 1061);
#if !defined(DIMLIT_TESTS_FEW_ROUNDS)
    gemm(64, 128, 32);
    tensor_core_gemm(129, 131, 67, true);
    tensor_core_gemm(3, 2, 0);
    attention(2, 17, 4, 2);
    attention(1, 70, 1, 1);
#endif
#if defined(WITH_HOPPER)
    hopper_gemm(3, 2, 330);
#if !defined(DIMLIT_TESTS_FEW_ROUNDS)
    hopper_gemm(129, 257, 1);
#endif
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

  static gemm_arguments for_twin(auto a, auto b, auto c) {
    return {a.data(),       b.data(),         c.data(),         c.shape()["M"],  c.shape()["N"],
            a.shape()["K"], dl::stride<0>(a), dl::stride<0>(b), dl::stride<0>(c)};
  }

  /// `run(a, b, c)` must make c = a * transpose(b). Each row starts on 16 bytes, and the gaps hold what would spoil a
  /// sum.
  template <class Views>
  void check_product(const char* name, int m, int n, int k, auto run) {
    using input = std::remove_const_t<typename Views::A::element_type>;
    using product = typename Views::C::element_type;
    const int pitch = rows_of{1, k, 16 / sizeof(input)}.pitch();
    const float gap = std::is_integral_v<input> ? 99 : NAN;
    const auto element = [&](int row, int p, int salt) { return p < k ? value(row * k + p + salt) : gap; };
    const auto matrix = [&](int rows, int salt) {
      return filled<input>(rows_of{rows, k, 16 / sizeof(input)}.span(),
                           [&](int i) { return element(i / pitch, i % pitch, salt); });
    };
    const auto a = matrix(m, 0);
    const auto b = matrix(n, 5);
    const auto expected = [&](int i, int j) {
      float sum = 0;
      for (int p = 0; p != k; ++p) sum += element(i, p, 0) * element(j, p, 5);
      return static_cast<float>(static_cast<product>(sum));
    };
    const rows_of out{m, n, 16 / sizeof(product)};
    check<product>(name, out, expected, [&](product* c) {
      return run(aligned_rows<typename Views::A>(a.data(), m, k, pitch),
                 aligned_rows<typename Views::B>(b.data(), n, k, pitch),
                 aligned_rows<typename Views::C>(c, m, n, out.pitch()));
    });
  }

  template <class T>
  static device_vector<T> filled(int count, auto make) {
    device_vector<T> all(static_cast<std::size_t>(count));
    for (int i = 0; i != count; ++i) all[static_cast<std::size_t>(i)] = static_cast<T>(make(i));
    return all;
  }

  /// The gaps between rows must stay as they were. Of a large result, it checks a sample of the rows.
  template <class T>
  void check(const char* name, rows_of size, auto expected, auto run) {
    static constexpr float untouched = std::is_integral_v<T> ? -99999 : -1.5F;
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
