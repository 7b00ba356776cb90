#pragma once
#include "../../../docs/examples/mma.cuh"

__global__ void __launch_bounds__(128)
    hand_tensor_core_gemm(const __half2* a, const __half2* b, float* c, int /*rows*/, int columns, int pairs) {
  __shared__ __half2 a_tile[64 * 16];
  __shared__ __half2 b_tile[64 * 16];
  const auto place = [](int row, int k) { return row * 16 + (k ^ (row >> 1 & 3) << 2); };
  const int id = static_cast<int>(threadIdx.x % 128);
  const int group = id % 32 / 4;
  const int member = id % 4;
  const int top = static_cast<int>(blockIdx.y) * 64;
  const int left = static_cast<int>(blockIdx.x) * 64;
  const int warp_top = id / 64 * 32;
  const int warp_left = id / 32 % 2 * 32;
  float sums[2][4][4] = {};
  for (int start = 0; start < pairs; start += 16) {
    for (int turn = 0; turn < 8; ++turn) {
      const int row = 8 * turn + id / 16;
      a_tile[place(row, id % 16)] = a[(top + row) * pairs + start + id % 16];
      b_tile[place(row, id % 16)] = b[(left + row) * pairs + start + id % 16];
    }
    __syncthreads();
    for (int k = 0; k < 16; k += 8) {
      __half2 from_a[2][4];
      __half2 from_b[4][2];
      for (int m = 0; m < 2; ++m) {
        for (int v = 0; v < 4; ++v)
          from_a[m][v] = a_tile[place(warp_top + 16 * m + v % 2 * 8 + group, k + v / 2 * 4 + member)];
      }
      for (int n = 0; n < 4; ++n) {
        for (int v = 0; v < 2; ++v) from_b[n][v] = b_tile[place(warp_left + 8 * n + group, k + v * 4 + member)];
      }
      for (int m = 0; m < 2; ++m) {
        for (int n = 0; n < 4; ++n) mma_m16n8k16(sums[m][n], from_a[m], from_b[n]);
      }
    }
    __syncthreads();
  }
  for (int m = 0; m < 2; ++m) {
    for (int n = 0; n < 4; ++n) {
      for (int v = 0; v < 4; ++v) {
        c[(top + warp_top + 16 * m + v / 2 * 8 + group) * columns + left + warp_left + 8 * n + 2 * member + v % 2] =
            sums[m][n][v];
      }
    }
  }
}
