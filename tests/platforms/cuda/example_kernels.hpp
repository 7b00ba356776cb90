#pragma once
#include <algorithm>
#include <benchmarks/gpu/hand_gemm.cuh>
#include <benchmarks/gpu/hand_tensor_core_gemm.cuh>
#include <benchmarks/gpu/hand_transpose.cuh>
#include <cstdio>

#include "../../../docs/examples/gemm.cuh"
#include "../../../docs/examples/tensor_core_gemm.cuh"
#include "../../../docs/examples/transpose.cuh"

#if defined(WITH_CUTE)
#include <benchmarks/gpu/cute_gemm.cuh>
#include <benchmarks/gpu/cute_tensor_core_gemm.cuh>
#include <benchmarks/gpu/cute_transpose.cuh>
#define TWINS(name) {hand_##name, cute_##name}
#else
#define TWINS(name) {hand_##name}
#endif

// Checks the example kernels and their twins against plain loops. Whoever includes it provides `device_vector`,
// `grid_place` and `launch`. All values are small integers, so sums are exact in any order.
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
    const grid_place blocks{tiles(n, 64), tiles(m, 64)};
    check("gemm", m, n, expected, [&](float* c) {
      return launch(gemm::kernel, blocks, 256, gemm::A{a.data(), {m, k}}, gemm::B{b.data(), {k, n}},
                    gemm::C{c, {m, n}});
    });
    for (const auto twin : TWINS(gemm)) {
      check("  its twin", m, n, expected,
            [&](float* c) { return launch(twin, blocks, 256, a.data(), b.data(), c, m, n, k); });
    }
  }

  void transpose(int m, int n) {
    const auto in = filled<float>(m * n, [](int i) { return static_cast<float>(i); });
    const auto expected = [&](int j, int i) { return static_cast<float>(i * n + j); };
    const grid_place blocks{tiles(n, 32), 1};
    check("transpose", n, m, expected, [&](float* out) {
      return launch(transpose::kernel, blocks, 256, transpose::In{in.data(), {m, n}}, transpose::Out{out, {n, m}});
    });
    for (const auto twin : TWINS(transpose)) {
      check("  its twin", n, m, expected, [&](float* out) { return launch(twin, blocks, 256, in.data(), out, m, n); });
    }
  }

  void tensor_core_gemm(int m, int n, int pairs) {
    namespace ours = tensor_core_gemm;
    const auto a = filled<__half2>(m * pairs, [](int i) { return __floats2half2_rn(value(2 * i), value(2 * i + 1)); });
    const auto b =
        filled<__half2>(n * pairs, [](int i) { return __floats2half2_rn(value(2 * i + 5), value(2 * i + 6)); });
    const auto expected = [&](int i, int j) {
      float sum = 0;
      for (int p = 0; p != 2 * pairs; ++p) sum += value(i * 2 * pairs + p) * value(j * 2 * pairs + p + 5);
      return sum;
    };
    const grid_place blocks{tiles(n, 64), tiles(m, 64)};
    check("tensor-core gemm", m, n, expected, [&](float* c) {
      return launch(ours::kernel, blocks, 128, ours::A{a.data(), {m, pairs}}, ours::B{b.data(), {n, pairs}},
                    ours::C{c, {m, n}});
    });
    for (const auto twin : TWINS(tensor_core_gemm)) {
      check("  its twin", m, n, expected,
            [&](float* c) { return launch(twin, blocks, 128, a.data(), b.data(), c, m, n, pairs); });
    }
  }

  void small_sizes() {
    gemm(70, 65, 19);
    gemm(64, 128, 32);
    gemm(1, 3, 0);
    transpose(96, 64);
    tensor_core_gemm(128, 64, 32);
  }

 private:
  static float value(int i) { return static_cast<float>(i % 1009 * 37 % 101 % 9 - 4); }
  static unsigned tiles(int size, int tile) { return static_cast<unsigned>((size + tile - 1) / tile); }

  template <class T>
  static device_vector<T> filled(int count, auto make) {
    device_vector<T> all(static_cast<std::size_t>(count));
    for (int i = 0; i != count; ++i) all[static_cast<std::size_t>(i)] = make(i);
    return all;
  }

  /// Of a large result, it checks a sample of the rows.
  void check(const char* name, int rows, int columns, auto expected, auto run) {
    auto out = filled<float>(rows * columns, [](int /*i*/) { return -1.5F; });
    const double milliseconds = run(out.data());
    int wrong = 0;
    for (int i = 0; i < rows; i += rows > 256 ? 61 : 1) {
      for (int j = 0; j != columns; ++j) wrong += out.data()[i * columns + j] != expected(i, j) ? 1 : 0;
    }
    if (wrong != 0 || rows > 256)
      std::printf("%s, %d by %d: %d wrong, %.3f ms\n", name, rows, columns, wrong, milliseconds);
    failures += wrong != 0 ? 1 : 0;
  }
};
