#pragma once
#include <cute/tensor.hpp>

#include "gemm_arguments.cuh"

__global__ void __launch_bounds__(128, 2) cute_tensor_core_gemm(gemm_arguments p) {
  using namespace cute;
  extern __shared__ __align__(128) half_t smem[];
  const int t = threadIdx.x % 128;
  const auto atom = composition(Swizzle<3, 3, 3>{}, Layout<Shape<_8, _64>, Stride<_64, _1>>{});
  const auto stages = tile_to_shape(atom, Shape<_128, _64, _3>{});
  const auto tile = Shape<_128, _128, _64>{};
  const auto place = make_coord(blockIdx.y, blockIdx.x, _);
  Tensor ma = make_tensor(make_gmem_ptr(reinterpret_cast<const half_t*>(p.a)), make_shape(p.rows, p.inner),
                          make_stride(p.lda, _1{}));
  Tensor mb = make_tensor(make_gmem_ptr(reinterpret_cast<const half_t*>(p.b)), make_shape(p.columns, p.inner),
                          make_stride(p.ldb, _1{}));
  Tensor mc = make_tensor(make_gmem_ptr(reinterpret_cast<half_t*>(p.c)), make_shape(p.rows, p.columns),
                          make_stride(p.ldc, _1{}));
  Tensor sa = make_tensor(make_smem_ptr(smem), stages);
  Tensor sb = make_tensor(make_smem_ptr(smem + cosize(stages)), stages);
  const auto loads = make_tiled_copy(Copy_Atom<UniversalCopy<uint128_t>, half_t>{},
                                     Layout<Shape<_16, _8>, Stride<_8, _1>>{}, Layout<Shape<_1, _8>>{});
  const auto my_loads = loads.get_slice(t);
  Tensor ga = my_loads.partition_S(local_tile(ma, tile, place, Step<_1, X, _1>{}));
  Tensor gb = my_loads.partition_S(local_tile(mb, tile, place, Step<X, _1, _1>{}));
  Tensor at_a = my_loads.partition_S(local_tile(make_identity_tensor(shape(ma)), tile, place, Step<_1, X, _1>{}));
  Tensor at_b = my_loads.partition_S(local_tile(make_identity_tensor(shape(mb)), tile, place, Step<X, _1, _1>{}));
  Tensor ta = my_loads.partition_D(sa);
  Tensor tb = my_loads.partition_D(sb);
  const int steps = size<3>(ga);
  // CuTe's own cp.async takes a vector whole or not at all, which would need K to be a multiple of 8.
  const auto load = [&](int step, int stage) {
    if (step < steps) {
      const int bytes = 2 * ::max(0, ::min(8, p.inner - int(get<1>(at_a(0, 0, 0, step)))));
#pragma unroll
      for (int r = 0; r < size<1>(ga); ++r) {
        ptx::cp_async_bytes(&ga(0, r, 0, step), &ta(0, r, 0, stage), get<0>(at_a(0, r, 0, 0)) < p.rows ? bytes : 0);
        ptx::cp_async_bytes(&gb(0, r, 0, step), &tb(0, r, 0, stage), get<0>(at_b(0, r, 0, 0)) < p.columns ? bytes : 0);
      }
    }
    cp_async_fence();
  };
  const auto op = make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_2, _2>>{}, Tile<_32, _32, _16>{});
  const auto my_op = op.get_slice(t);
  Tensor fa = my_op.partition_fragment_A(sa(_, _, 0));
  Tensor fb = my_op.partition_fragment_B(sb(_, _, 0));
  Tensor sums = partition_fragment_C(op, select<0, 1>(tile));
  clear(sums);
  const auto a_reads = make_tiled_copy_A(Copy_Atom<SM75_U32x4_LDSM_N, half_t>{}, op);
  const auto b_reads = make_tiled_copy_B(Copy_Atom<SM75_U32x4_LDSM_N, half_t>{}, op);
  Tensor ra = a_reads.get_slice(t).partition_S(sa);
  Tensor rb = b_reads.get_slice(t).partition_S(sb);
  Tensor va = a_reads.get_slice(t).retile_D(fa);
  Tensor vb = b_reads.get_slice(t).retile_D(fb);
  const auto read = [&](int stage, int k) {
    copy(a_reads, ra(_, _, k, stage), va(_, _, k));
    copy(b_reads, rb(_, _, k, stage), vb(_, _, k));
  };
  load(0, 0), load(1, 1);
  cp_async_wait<1>(), __syncthreads();
  read(0, 0);
#pragma unroll 1
  for (int step = 0, reading = 0, writing = 2; step < steps; ++step) {
#pragma unroll
    for (int k = 0; k < 4; ++k) {
      if (k == 3) cp_async_wait<1>(), __syncthreads(), reading = reading == 2 ? 0 : reading + 1;
      read(reading, (k + 1) % 4);
      if (k == 0) load(step + 2, writing), writing = reading;
      cute::gemm(op, fa(_, _, k), fb(_, _, k), sums);
    }
  }
  cp_async_wait<0>(), __syncthreads();
  Tensor sc = make_tensor(make_smem_ptr(smem), tile_to_shape(atom, Shape<_128, _128>{}));
  Tensor halves = make_fragment_like<half_t>(sums);
  transform(sums, halves, [](float sum) { return half_t{sum}; });
  copy(AutoVectorizingCopyWithAssumedAlignment<32>{}, halves, my_op.partition_C(sc));
  __syncthreads();
  const auto stores = make_tiled_copy(Copy_Atom<UniversalCopy<uint128_t>, half_t>{},
                                      Layout<Shape<_8, _16>, Stride<_16, _1>>{}, Layout<Shape<_1, _8>>{});
  const auto my_stores = stores.get_slice(t);
  Tensor from = my_stores.partition_S(sc);
  Tensor to = my_stores.partition_D(local_tile(mc, tile, place, Step<_1, _1, X>{}));
  Tensor at_c = my_stores.partition_D(local_tile(make_identity_tensor(shape(mc)), tile, place, Step<_1, _1, X>{}));
  if (get<1>(at_c(7, 0, 0)) < p.columns) {
#pragma unroll
    for (int r = 0; r < size<1>(to); ++r) {
      if (get<0>(at_c(0, r, 0)) < p.rows) copy(stores, from(_, r, _), to(_, r, _));
    }
  } else {
#pragma unroll 1
    for (int i = 0; i < size(to); ++i) {
      if (elem_less(at_c(i), shape(mc))) to(i) = from(i);
    }
  }
}
