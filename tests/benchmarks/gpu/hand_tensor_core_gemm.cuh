#pragma once
#include "gemm_arguments.cuh"

// It has the short casts and the int arithmetic that such kernels have.
// NOLINTBEGIN(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
__global__ void __launch_bounds__(128, 2) hand_tensor_core_gemm(gemm_arguments p) {
  half* const smem = ptx::shared<half[6 * 8192]>();
  half *sa = smem, *sb = smem + 3 * 8192;
  const int t = threadIdx.x % 128, lane = t % 32, wm = t / 64, wn = t / 32 % 2;
  const int m0 = blockIdx.y * 128, n0 = blockIdx.x * 128, r0 = t / 8, c0 = t % 8;
  const half* ga = p.a + (m0 + r0) * p.lda + c0 * 8;
  const half* gb = p.b + (n0 + r0) * p.ldb + c0 * 8;
  const int st = r0 * 64 + ((c0 ^ (r0 & 7)) << 3);
  const int steps = (p.inner + 63) / 64;
  const auto load = [&](int step, int s) {
    const int bytes = 2 * max(0, min(8, p.inner - step * 64 - c0 * 8));
#pragma unroll
    for (int r = 0; r < 8; ++r) {
      ptx::cp_async_bytes(ga + r * 16 * p.lda + step * 64, sa + s * 8192 + st + r * 1024,
                          m0 + r0 + 16 * r < p.rows ? bytes : 0);
      ptx::cp_async_bytes(gb + r * 16 * p.ldb + step * 64, sb + s * 8192 + st + r * 1024,
                          n0 + r0 + 16 * r < p.columns ? bytes : 0);
    }
  };
  const int ar = wm * 64 + lane % 16, ac = lane / 16, br = wn * 64 + lane % 8 + lane / 16 * 8, bc = lane / 8 % 2;
  unsigned fa[2][4][4], fb[2][4][4];
  const auto read = [&](int s, int k) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      ptx::ldmatrix<>{}(sa + s * 8192 + (ar + 16 * i) * 64 + (((ac + 2 * k) ^ (lane & 7)) << 3), (half*)fa[k % 2][i]);
      ptx::ldmatrix<>{}(sb + s * 8192 + (br + 16 * i) * 64 + (((bc + 2 * k) ^ (lane & 7)) << 3), (half*)fb[k % 2][i]);
    }
  };
  float sums[4][8][4] = {};
#pragma unroll
  for (int s = 0; s < 2; ++s) {
    if (s < steps) load(s, s);
    ptx::commit();
  }
  ptx::wait<1>(), __syncthreads();
  read(0, 0);
  int reading = 0, writing = 2;
#pragma unroll 1
  for (int step = 0; step < steps; ++step) {
#pragma unroll
    for (int k = 0; k < 4; ++k) {
      if (k == 3) ptx::wait<1>(), __syncthreads(), reading = reading == 2 ? 0 : reading + 1;
      read(reading, (k + 1) % 4);
      if (k == 0 && step + 2 < steps) load(step + 2, writing);
      if (k == 0) ptx::commit(), writing = reading;
#pragma unroll
      for (int m = 0; m < 4; ++m)
#pragma unroll
        for (int n = 0; n < 8; ++n) ptx::mma(sums[m][n], (half*)fa[k % 2][m], (half*)(fb[k % 2][n / 2] + n % 2 * 2));
    }
  }
  ptx::wait<0>(), __syncthreads();
#pragma unroll
  for (int m = 0; m < 4; ++m)
#pragma unroll
    for (int n = 0; n < 8; ++n)
#pragma unroll
      for (int h = 0; h < 2; ++h) {
        const int row = wm * 64 + m * 16 + h * 8 + lane / 4;
        *(half2*)(smem + row * 128 + (((wn * 8 + n) ^ (lane / 4)) << 3) + lane % 4 * 2) =
            __floats2half2_rn(sums[m][n][2 * h], sums[m][n][2 * h + 1]);
      }
  __syncthreads();
  const int er = t / 16, ec = t % 16, left = p.columns - n0 - ec * 8;
  half* gc = p.c + (m0 + er) * p.ldc + n0 + ec * 8;
  const half* sc = smem + er * 128 + ((ec ^ er) << 3);
  if (left >= 8) {
#pragma unroll
    for (int r = 0; r < 16; ++r)
      if (m0 + er + 8 * r < p.rows) *(uint4*)(gc + r * 8 * p.ldc) = *(const uint4*)(sc + r * 1024);
  } else {
#pragma unroll 1
    for (int r = 0; r < 16; ++r)
      if (m0 + er + 8 * r < p.rows)
#pragma unroll 1
        for (int v = 0; v < left; ++v) gc[r * 8 * p.ldc + v] = sc[r * 1024 + v];
  }
}
// NOLINTEND(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
