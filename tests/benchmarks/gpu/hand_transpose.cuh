#pragma once

__global__ void __launch_bounds__(256) hand_transpose(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[32][32];
  const int lane = static_cast<int>(threadIdx.x % 32);
  const int warp = static_cast<int>(threadIdx.x % 256 / 32);
  const int left = static_cast<int>(blockIdx.x) * 32;
  for (int top = 0; top < rows; top += 32) {
    for (int turn = 0; turn < 4; ++turn) {
      const int m = warp + 8 * turn;
      tile[m][lane ^ m] = top + m < rows && left + lane < columns ? in[(top + m) * columns + left + lane] : 0;
    }
    __syncthreads();
    for (int turn = 0; turn < 4; ++turn) {
      const int n = warp + 8 * turn;
      if (left + n < columns && top + lane < rows) out[(left + n) * rows + top + lane] = tile[lane][n ^ lane];
    }
    __syncthreads();
  }
}
