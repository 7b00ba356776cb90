#pragma once
#include <cute/tensor.hpp>

#include "../../../docs/examples/hopper_ptx.cuh"
#include "gemm_arguments.cuh"

namespace cute_hopper_gemm {
using namespace cute;

using atom = GMMA::Layout_K_SW128_Atom<half_t>;
using a_layout = decltype(tile_to_shape(atom{}, Shape<_128, _64, _4>{}));
using b_layout = decltype(tile_to_shape(atom{}, Shape<_256, _64, _4>{}));
using c_layout = decltype(tile_to_shape(atom{}, Shape<_128, _256>{}));

struct alignas(1024) shared {
  half_t a[cosize_v<a_layout>], b[cosize_v<b_layout>];
  ptx::barrier full[4], empty[4];
};

auto map_of(auto operation, const half* data, int rows, int columns, int pitch, auto tile) {
  auto* const first = reinterpret_cast<half_t*>(const_cast<half*>(data));
  return make_tma_copy(operation, make_tensor(first, make_shape(rows, columns), make_stride(pitch, _1{})), tile);
}

struct arguments {
  decltype(map_of(SM90_TMA_LOAD{}, nullptr, 0, 0, 0, a_layout{}(_, _, _0{}))) a;
  decltype(map_of(SM90_TMA_LOAD{}, nullptr, 0, 0, 0, b_layout{}(_, _, _0{}))) b;
  decltype(map_of(SM90_TMA_STORE{}, nullptr, 0, 0, 0, c_layout{})) c;
  int rows, columns, inner;
};

inline arguments prepare(gemm_arguments p) {
  return {map_of(SM90_TMA_LOAD{}, p.a, p.rows, p.inner, p.lda, a_layout{}(_, _, _0{})),
          map_of(SM90_TMA_LOAD{}, p.b, p.columns, p.inner, p.ldb, b_layout{}(_, _, _0{})),
          map_of(SM90_TMA_STORE{}, p.c, p.rows, p.columns, p.ldc, c_layout{}),
          p.rows,
          p.columns,
          p.inner};
}

__global__ void __launch_bounds__(288) kernel(const __grid_constant__ arguments p) {
  auto& smem = ptx::shared<shared>();
  if (threadIdx.x < 4) smem.full[threadIdx.x].init(1), smem.empty[threadIdx.x].init(8);
  ptx::fence_for_engine(), __syncthreads();
  Tensor sa = make_tensor(make_smem_ptr(smem.a), a_layout{});
  Tensor sb = make_tensor(make_smem_ptr(smem.b), b_layout{});
  Tensor sc = make_tensor(make_smem_ptr(smem.a), c_layout{});
  const auto tile = Shape<_128, _256, _64>{};
  const auto place = make_coord(blockIdx.y, blockIdx.x, _);
  const unsigned steps = ceil_div(p.inner, 64);
  const auto mma = make_tiled_mma(SM90_64x256x16_F32F16F16_SS<GMMA::Major::K, GMMA::Major::K>{}, Layout<Shape<_2>>{});
  Tensor sums = partition_fragment_C(mma, Shape<_128, _256>{});
  clear(sums);
  if (const unsigned group = ptx::warpgroup(); group < 2) {
    const auto ours = mma.get_slice(128 * group);
    Tensor fa = ours.make_fragment_A(ours.partition_A(sa));
    Tensor fb = ours.make_fragment_B(ours.partition_B(sb));
#pragma unroll 1
    for (unsigned step = 0; step < steps; ++step) {
      const unsigned stage = step % 4;
      smem.full[stage].wait(step / 4 % 2);
      warpgroup_arrive();
      cute::gemm(mma, fa(_, _, _, stage), fb(_, _, _, stage), sums);
      warpgroup_commit_batch(), warpgroup_wait<1>();
      if (step != 0 && threadIdx.x % 32 == 0) smem.empty[(step - 1) % 4].arrive();
    }
    warpgroup_wait<0>(), warpgroup_fence_operand(sums);
  } else if (threadIdx.x == 256) {
    Tensor ga = local_tile(p.a.get_tma_tensor(make_shape(p.rows, p.inner)), tile, place, Step<_1, X, _1>{});
    Tensor gb = local_tile(p.b.get_tma_tensor(make_shape(p.columns, p.inner)), tile, place, Step<X, _1, _1>{});
    const auto of_a = p.a.get_slice(0);
    const auto of_b = p.b.get_slice(0);
#pragma unroll 1
    for (unsigned step = 0; step < steps; ++step) {
      const unsigned stage = step % 4;
      if (step >= 4) smem.empty[stage].wait((step / 4 - 1) % 2);
      smem.full[stage].arrive_and_expect(49152);
      copy(p.a.with(smem.full[stage].state), of_a.partition_S(ga)(_, _, _, step), of_a.partition_D(sa)(_, _, _, stage));
      copy(p.b.with(smem.full[stage].state), of_b.partition_S(gb)(_, _, _, step), of_b.partition_D(sb)(_, _, _, stage));
    }
  }
  __syncthreads();
  if (threadIdx.x < 256) {
    Tensor halves = make_fragment_like<half_t>(sums);
    cute::transform(sums, halves, [](float sum) { return half_t{sum}; });
    copy(halves, mma.get_slice(threadIdx.x).partition_C(sc));
  }
  ptx::fence_for_engine(), __syncthreads();
  if (threadIdx.x != 0) return;
  Tensor gc = local_tile(p.c.get_tma_tensor(make_shape(p.rows, p.columns)), tile, place, Step<_1, _1, X>{});
  copy(p.c, p.c.get_slice(0).partition_S(sc), p.c.get_slice(0).partition_D(gc));
  ptx::finish_stores();
}
}  // namespace cute_hopper_gemm
