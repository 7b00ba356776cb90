#pragma once
#include <cuda_fp16.h>

#include <cmath>
#include <cute/tensor.hpp>

__global__ void __launch_bounds__(128, 2)
    cute_attention(const half* q, const half* k, const half* v, const int* table, half* o, int length, int heads,
                   int shared_heads, int pages_each) {
  using namespace cute;
  alignas(16) __shared__ half_t smem[3][64 * 128];
  const int t = threadIdx.x % 128, last = gridDim.x - 1 - blockIdx.x, head = blockIdx.y;
  const int shared_head = head / (heads / shared_heads);
  const auto tile = composition(Swizzle<3, 3, 4>{}, Layout<Shape<_64, _128>, Stride<_128, _1>>{});
  Tensor sq = make_tensor(make_smem_ptr(smem[0]), tile);
  Tensor sk = make_tensor(make_smem_ptr(smem[1]), tile);
  Tensor sv = make_tensor(make_smem_ptr(smem[2]), tile);
  Tensor svt = make_tensor(sv.data(), composition(tile, Layout<Shape<_128, _64>, Stride<_64, _1>>{}));
  const auto by_rows = Layout<Shape<_8, _16>, Stride<_16, _1>>{};
  const auto loads = make_tiled_copy(Copy_Atom<SM80_CP_ASYNC_CACHEGLOBAL_ZFILL<uint128_t>, half_t>{}, by_rows,
                                     Layout<Shape<_1, _8>>{});
  const auto my_loads = loads.get_slice(t);
  const auto part = [&](auto* x) {
    Tensor whole = make_tensor(make_gmem_ptr(x), make_shape(length, _128{}, heads, gridDim.z),
                               make_stride(heads * 128, _1{}, _128{}, length * heads * 128));
    return my_loads.partition_S(local_tile(whole(_, _, head, blockIdx.z), Shape<_64, _128>{}, make_coord(last, 0)));
  };
  Tensor row_of = my_loads.partition_S(make_identity_tensor(Shape<_64, _128>{}));
  const int* const pages = table + blockIdx.z * pages_each;
  const auto load = [&](const half* cache, auto to, int j) {
    Tensor whole = make_tensor(make_gmem_ptr(reinterpret_cast<const half_t*>(cache)),
                               make_shape(_16{}, _128{}, shared_heads, INT_MAX),
                               make_stride(shared_heads * 128, _1{}, _128{}, shared_heads * 2048L));
#pragma unroll
    for (int p = 0; p < 4; ++p) {
      Tensor from = my_loads.partition_S(whole(_, _, shared_head, j * 64 + p * 16 < length ? pages[j * 4 + p] : 0));
#pragma unroll
      for (int r = 0; r < 2; ++r)
        copy(loads.with(j * 64 + get<0>(row_of(0, 2 * p + r, 0)) < length), from(_, r, _),
             my_loads.partition_D(to)(_, 2 * p + r, _));
    }
    cp_async_fence();
  };
  Tensor gq = part(reinterpret_cast<const half_t*>(q));
#pragma unroll
  for (int r = 0; r < 8; ++r)
    copy(loads.with(last * 64 + get<0>(row_of(0, r, 0)) < length), gq(_, r, _), my_loads.partition_D(sq)(_, r, _));
  cp_async_fence();
  load(k, sk, 0);
  cp_async_wait<1>(), __syncthreads();
  const auto op = make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_4, _1>>{}, Tile<_64, _16, _16>{});
  const auto my_op = op.get_slice(t);
  const auto q_reads = make_tiled_copy_A(Copy_Atom<SM75_U32x4_LDSM_N, half_t>{}, op);
  const auto k_reads = make_tiled_copy_B(Copy_Atom<SM75_U32x4_LDSM_N, half_t>{}, op);
  const auto v_reads = make_tiled_copy_B(Copy_Atom<SM75_U16x8_LDSM_T, half_t>{}, op);
  Tensor fq = my_op.partition_fragment_A(sq);
  copy(q_reads, q_reads.get_slice(t).partition_S(sq), q_reads.get_slice(t).retile_D(fq));
  Tensor out = partition_fragment_C(op, Shape<_64, _128>{});
  clear(out);
  Tensor where = my_op.partition_C(make_identity_tensor(Shape<_64, _64>{}));
  float top[2] = {-INFINITY, -INFINITY}, sum[2] = {};
  constexpr float scale = 0.08838834764F * 1.44269504F;
  const auto multiply = [&](auto reads, auto shared, auto& a, auto b, auto& sums) {
#pragma unroll
    for (int i = 0; i < size<2>(a); ++i) {
      copy(reads, reads.get_slice(t).partition_S(shared)(_, _, i), reads.get_slice(t).retile_D(b)(_, _, i));
      cute::gemm(op, a(_, _, i), b(_, _, i), sums);
    }
  };
#pragma unroll 1
  for (int j = 0; j <= last; ++j) {
    cp_async_wait<0>(), __syncthreads();
    load(v, sv, j);
    Tensor s = partition_fragment_C(op, Shape<_64, _64>{});
    clear(s);
    multiply(k_reads, sk, fq, my_op.partition_fragment_B(sk), s);
    cp_async_wait<0>(), __syncthreads();
    if (j < last) load(k, sk, j + 1);
    if (j == last) {
#pragma unroll
      for (int i = 0; i < size(s); ++i)
        if (get<1>(where(i)) > get<0>(where(i))) s(i) = -INFINITY;
    }
    float now[2] = {top[0], top[1]}, fix[2];
#pragma unroll
    for (int i = 0; i < size(s); ++i) now[i / 2 % 2] = fmaxf(now[i / 2 % 2], s(i));
    for (int h = 0; h < 2; ++h) {
      now[h] = fmaxf(now[h], __shfl_xor_sync(~0U, now[h], 1));
      now[h] = fmaxf(now[h], __shfl_xor_sync(~0U, now[h], 2));
      fix[h] = exp2f((top[h] - now[h]) * scale), sum[h] *= fix[h], top[h] = now[h];
    }
#pragma unroll
    for (int i = 0; i < size(out); ++i) out(i) *= fix[i / 2 % 2];
    Tensor p = make_tensor<half_t>(Shape<Shape<_2, _2, _2>, _1, _4>{});
#pragma unroll
    for (int i = 0; i < size(s); ++i)
      sum[i / 2 % 2] += s(i) = exp2f((s(i) - top[i / 2 % 2]) * scale), p(i) = half_t{s(i)};
    multiply(v_reads, svt, p, my_op.partition_fragment_B(make_tensor(sv.data(), Shape<_128, _64>{})), out);
  }
  for (int h = 0; h < 2; ++h) {
    sum[h] += __shfl_xor_sync(~0U, sum[h], 1);
    sum[h] = 1 / (sum[h] + __shfl_xor_sync(~0U, sum[h], 2));
  }
  Tensor halves = make_fragment_like<half_t>(out);
#pragma unroll
  for (int i = 0; i < size(out); ++i) halves(i) = half_t{out(i) * sum[i / 2 % 2]};
  copy(AutoVectorizingCopyWithAssumedAlignment<32>{}, halves, my_op.partition_C(sq));
  __syncthreads();
  Tensor go = part(reinterpret_cast<half_t*>(o));
#pragma unroll
  for (int r = 0; r < 8; ++r)
    if (last * 64 + get<0>(row_of(0, r, 0)) < length)
      copy(AutoVectorizingCopyWithAssumedAlignment<128>{}, my_loads.partition_S(sq)(_, r, _), go(_, r, _));
}
