#pragma once
#include "gemm_arguments.cuh"

// It has the short casts and the int arithmetic that such kernels have.
// NOLINTBEGIN(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
template <int M, int N, int WarpsM, int WarpsN>
__global__ void __launch_bounds__(32 * WarpsM * WarpsN, 2) hand_tiled_gemm(gemm_arguments p) {
  constexpr int threads = 32 * WarpsM * WarpsN, loaded = threads / 8, stored = threads / (N / 8);  // Rows at once.
  constexpr int warp_m = M / WarpsM, warp_n = N / WarpsN, tiles_m = warp_m / 16, tiles_n = warp_n / 16;
  half* const smem = ptx::shared<half[3 * (M + N) * 64]>();
  half *sa = smem, *sb = smem + 3 * M * 64;
  const int t = threadIdx.x % threads, lane = t % 32, wm = t / (32 * WarpsN), wn = t / 32 % WarpsN;
  const int m0 = blockIdx.y * M, n0 = blockIdx.x * N, r0 = t / 8, c0 = t % 8;
  const half* ga = p.a + (m0 + r0) * p.lda + c0 * 8;
  const half* gb = p.b + (n0 + r0) * p.ldb + c0 * 8;
  const int st = r0 * 64 + ((c0 ^ (r0 & 7)) << 3);
  const int steps = (p.inner + 63) / 64;
  const auto load = [&](int step, int s) {
    const int bytes = 2 * max(0, min(8, p.inner - step * 64 - c0 * 8));
#pragma unroll
    for (int r = 0; r < (M > N ? M : N) / loaded; ++r) {
      if (r < M / loaded) {
        ptx::cp_async_bytes(ga + r * loaded * p.lda + step * 64, sa + s * M * 64 + st + r * loaded * 64,
                            m0 + r0 + loaded * r < p.rows ? bytes : 0);
      }
      if (r < N / loaded) {
        ptx::cp_async_bytes(gb + r * loaded * p.ldb + step * 64, sb + s * N * 64 + st + r * loaded * 64,
                            n0 + r0 + loaded * r < p.columns ? bytes : 0);
      }
    }
  };
  const int ar = wm * warp_m + lane % 16, ac = lane / 16, br = wn * warp_n + lane % 8 + lane / 16 * 8,
            bc = lane / 8 % 2;
  unsigned fa[2][tiles_m][4], fb[2][tiles_n][4];
  const auto read = [&](int s, int k) {
#pragma unroll
    for (int i = 0; i < (tiles_m > tiles_n ? tiles_m : tiles_n); ++i) {
      if (i < tiles_m) {
        ptx::ldmatrix<>{}(sa + s * M * 64 + (ar + 16 * i) * 64 + (((ac + 2 * k) ^ (lane & 7)) << 3),
                          (half*)fa[k % 2][i]);
      }
      if (i < tiles_n) {
        ptx::ldmatrix<>{}(sb + s * N * 64 + (br + 16 * i) * 64 + (((bc + 2 * k) ^ (lane & 7)) << 3),
                          (half*)fb[k % 2][i]);
      }
    }
  };
  float sums[tiles_m][2 * tiles_n][4] = {};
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
      for (int m = 0; m < tiles_m; ++m)
#pragma unroll
        for (int n = 0; n < 2 * tiles_n; ++n)
          ptx::mma(sums[m][n], (half*)fa[k % 2][m], (half*)(fb[k % 2][n / 2] + n % 2 * 2));
    }
  }
  ptx::wait<0>(), __syncthreads();
#pragma unroll
  for (int m = 0; m < tiles_m; ++m)
#pragma unroll
    for (int n = 0; n < 2 * tiles_n; ++n)
#pragma unroll
      for (int h = 0; h < 2; ++h) {
        const int row = wm * warp_m + m * 16 + h * 8 + lane / 4;
        *(half2*)(smem + row * N + (((wn * 2 * tiles_n + n) ^ (lane / 4)) << 3) + lane % 4 * 2) =
            __floats2half2_rn(sums[m][n][2 * h], sums[m][n][2 * h + 1]);
      }
  __syncthreads();
  const int er = t / (N / 8), ec = t % (N / 8), left = p.columns - n0 - ec * 8;
  half* gc = p.c + (m0 + er) * p.ldc + n0 + ec * 8;
  const half* sc = smem + er * N + ((ec ^ (er & 7)) << 3);
  if (left >= 8) {
#pragma unroll
    for (int r = 0; r < M / stored; ++r)
      if (m0 + er + stored * r < p.rows) *(uint4*)(gc + r * stored * p.ldc) = *(const uint4*)(sc + r * stored * N);
  } else {
#pragma unroll 1
    for (int r = 0; r < M / stored; ++r)
      if (m0 + er + stored * r < p.rows)
#pragma unroll 1
        for (int v = 0; v < left; ++v) gc[r * stored * p.ldc + v] = sc[r * stored * N + v];
  }
}

auto* const hand_tensor_core_gemm = hand_tiled_gemm<128, 128, 2, 2>;
// NOLINTEND(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
