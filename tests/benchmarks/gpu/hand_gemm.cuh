#pragma once

__global__ void __launch_bounds__(256)
    hand_gemm(const float* a, const float* b, float* c, int rows, int columns, int inner) {
  __shared__ float a_tile[64][16];
  __shared__ float b_tile[16][64];
  const int id = static_cast<int>(threadIdx.x % 256);
  const int top = static_cast<int>(blockIdx.y) * 64;
  const int left = static_cast<int>(blockIdx.x) * 64;
  float sums[4][4] = {};
  for (int start = 0; start < inner; start += 16) {
    for (int turn = 0; turn < 4; ++turn) {
      const int m = 16 * turn + id / 16;
      const int k = id % 16;
      a_tile[m][k] = top + m < rows && start + k < inner ? a[(top + m) * inner + start + k] : 0;
    }
    for (int turn = 0; turn < 4; ++turn) {
      const int k = 4 * turn + id / 64;
      const int n = id % 64;
      b_tile[k][n] = start + k < inner && left + n < columns ? b[(start + k) * columns + left + n] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 16; ++k) {
      for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) sums[i][j] += a_tile[16 * i + id / 16][k] * b_tile[k][16 * j + id % 16];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) {
      const int m = top + 16 * i + id / 16;
      const int n = left + 16 * j + id % 16;
      if (m < rows && n < columns) c[m * columns + n] = sums[i][j];
    }
  }
}
