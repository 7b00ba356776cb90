#pragma once
#include <cmath>

#include "../../../docs/examples/ptx.cuh"

// It has the short casts and the int arithmetic that such kernels have.
// NOLINTBEGIN(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
__global__ void __launch_bounds__(128, 2)
    hand_attention(const half* q, const half* k, const half* v, const int* table, half* o, int length, int heads,
                   int shared_heads, int pages_each) {
  alignas(16) __shared__ half sq[64 * 128], sk[64 * 128], sv[64 * 128];
  const int t = threadIdx.x % 128, lane = t % 32, warp = t / 32, r0 = t / 16, c0 = t % 16;
  const int last = gridDim.x - 1 - blockIdx.x, head = blockIdx.y, shared_head = head / (heads / shared_heads);
  const int first = ((blockIdx.z * length + last * 64 + r0) * heads + head) * 128 + c0 * 8;
  const int st = r0 * 128 + ((c0 ^ r0) << 3);
  const int* const pages = table + blockIdx.z * pages_each;
  const auto load = [&](const half* from, half* to, int j) {
#pragma unroll
    for (int p = 0; p < 4; ++p) {
      const int token = j * 64 + p * 16;
      const long page = token < length ? pages[j * 4 + p] : 0;
      const half* row = from + ((page * 16 + r0) * shared_heads + shared_head) * 128 + c0 * 8;
#pragma unroll
      for (int r = 0; r < 2; ++r)
        ptx::cp_async_bytes(row + r * 8 * shared_heads * 128, to + st + (p * 2 + r) * 1024,
                            token + r * 8 + r0 < length ? 16 : 0);
    }
    ptx::commit();
  };
  const auto place = [&](int row, int vector) { return row * 128 + ((vector ^ (lane & 7)) << 3); };
#pragma unroll
  for (int r = 0; r < 8; ++r)
    ptx::cp_async_bytes(q + first + r * 8 * heads * 128, sq + st + r * 1024, last * 64 + r * 8 + r0 < length ? 16 : 0);
  ptx::commit();
  load(k, sk, 0);
  ptx::wait<1>(), __syncthreads();
  unsigned fq[8][4];
#pragma unroll
  for (int d = 0; d < 8; ++d) ptx::ldmatrix<>{}(sq + place(warp * 16 + lane % 16, 2 * d + lane / 16), (half*)fq[d]);
  float out[16][4] = {}, top[2] = {-INFINITY, -INFINITY}, sum[2] = {};
  constexpr float scale = 0.08838834764F * 1.44269504F;
#pragma unroll 1
  for (int j = 0; j <= last; ++j) {
    ptx::wait<0>(), __syncthreads();
    load(v, sv, j);
    float s[8][4] = {};
#pragma unroll
    for (int d = 0; d < 8; ++d)
#pragma unroll
      for (int n = 0; n < 4; ++n) {
        unsigned f[4];
        ptx::ldmatrix<>{}(sk + place(n * 16 + lane % 8 + lane / 16 * 8, 2 * d + lane / 8 % 2), (half*)f);
        ptx::mma(s[2 * n], (half*)fq[d], (half*)f), ptx::mma(s[2 * n + 1], (half*)fq[d], (half*)(f + 2));
      }
    ptx::wait<0>(), __syncthreads();
    if (j < last) load(k, sk, j + 1);
    if (j == last) {
#pragma unroll
      for (int i = 0; i < 32; ++i)
        if (i / 4 * 8 + lane % 4 * 2 + i % 2 > warp * 16 + i / 2 % 2 * 8 + lane / 4) s[i / 4][i % 4] = -INFINITY;
    }
    float now[2] = {top[0], top[1]}, fix[2];
#pragma unroll
    for (int i = 0; i < 32; ++i) now[i / 2 % 2] = fmaxf(now[i / 2 % 2], s[i / 4][i % 4]);
    for (int h = 0; h < 2; ++h) {
      now[h] = fmaxf(now[h], __shfl_xor_sync(~0U, now[h], 1));
      now[h] = fmaxf(now[h], __shfl_xor_sync(~0U, now[h], 2));
      fix[h] = exp2f((top[h] - now[h]) * scale);
      sum[h] *= fix[h];
      top[h] = now[h];
    }
#pragma unroll
    for (int i = 0; i < 64; ++i) out[i / 4][i % 4] *= fix[i / 2 % 2];
#pragma unroll
    for (int i = 0; i < 32; ++i) sum[i / 2 % 2] += s[i / 4][i % 4] = exp2f((s[i / 4][i % 4] - top[i / 2 % 2]) * scale);
#pragma unroll
    for (int n = 0; n < 4; ++n) {
      half2 p[4];
#pragma unroll
      for (int i = 0; i < 4; ++i)
        p[i] = __floats2half2_rn(s[2 * n + i / 2][i % 2 * 2], s[2 * n + i / 2][i % 2 * 2 + 1]);
#pragma unroll
      for (int d = 0; d < 8; ++d) {
        unsigned f[4];
        ptx::ldmatrix<true>{}(sv + place(n * 16 + lane % 16, 2 * d + lane / 16), (half*)f);
        ptx::mma(out[2 * d], (half*)p, (half*)f), ptx::mma(out[2 * d + 1], (half*)p, (half*)(f + 2));
      }
    }
  }
  for (int h = 0; h < 2; ++h) {
    sum[h] += __shfl_xor_sync(~0U, sum[h], 1);
    sum[h] = 1 / (sum[h] + __shfl_xor_sync(~0U, sum[h], 2));
#pragma unroll
    for (int d = 0; d < 16; ++d) {
      *(half2*)(sq + (warp * 16 + h * 8 + lane / 4) * 128 + ((d ^ (lane / 4)) << 3) + lane % 4 * 2) =
          __floats2half2_rn(out[d][2 * h] * sum[h], out[d][2 * h + 1] * sum[h]);
    }
  }
  __syncthreads();
#pragma unroll
  for (int r = 0; r < 8; ++r)
    if (last * 64 + r * 8 + r0 < length)
      *(uint4*)(o + first + r * 8 * heads * 128) = *(const uint4*)(sq + st + r * 1024);
}
// NOLINTEND(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
