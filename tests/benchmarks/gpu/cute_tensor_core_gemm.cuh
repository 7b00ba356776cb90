#pragma once
#include <cuda_fp16.h>

#include <cute/tensor.hpp>

__global__ void __launch_bounds__(128)
    cute_tensor_core_gemm(const __half2* a, const __half2* b, float* c, int rows, int columns, int pairs) {
  using namespace cute;
  const unsigned id = threadIdx.x % 128;
  alignas(16) __shared__ half_t a_store[64 * 32];
  alignas(16) __shared__ half_t b_store[64 * 32];
  const auto halves = [&](const __half2* first, int count) {
    return make_tensor(make_gmem_ptr(reinterpret_cast<const half_t*>(first)), make_shape(count, 2 * pairs),
                       LayoutRight{});
  };
  const Shape<_64, _64, _32> tiler;
  const auto block = make_coord(blockIdx.y, blockIdx.x, _);
  const auto gA = local_tile(halves(a, rows), tiler, block, Step<_1, X, _1>{});
  const auto gB = local_tile(halves(b, columns), tiler, block, Step<X, _1, _1>{});
  const auto gC = local_tile(make_tensor(make_gmem_ptr(c), make_shape(rows, columns), LayoutRight{}), tiler, block,
                             Step<_1, _1, X>{});
  const auto shared = composition(Swizzle<2, 3, 3>{}, Layout<Shape<_64, _32>, Stride<_32, _1>>{});
  const auto sA = make_tensor(make_smem_ptr(a_store), shared);
  const auto sB = make_tensor(make_smem_ptr(b_store), shared);

  using Pair = Copy_Atom<UniversalCopy<uint32_t>, half_t>;
  const auto loads = make_tiled_copy(Pair{}, Layout<Shape<_8, _16>, Stride<_16, _1>>{}, Layout<Shape<_1, _2>>{});
  const auto loader = loads.get_slice(id);
  const auto mma = make_tiled_mma(SM80_16x8x16_F32F16F16F32_TN{}, Layout<Shape<_2, _2>>{});
  const auto mine = mma.get_slice(id);
  auto tCgC = mine.partition_C(gC);
  auto tCrA = mine.partition_fragment_A(sA);
  auto tCrB = mine.partition_fragment_B(sB);
  auto tCrC = mine.make_fragment_C(tCgC);
  clear(tCrC);
  for (int step = 0; step < size<2>(gA); ++step) {
    copy(loads, loader.partition_S(gA)(_, _, _, step), loader.partition_D(sA));
    copy(loads, loader.partition_S(gB)(_, _, _, step), loader.partition_D(sB));
    __syncthreads();
    copy(Pair{}, mine.partition_A(sA), tCrA);
    copy(Pair{}, mine.partition_B(sB), tCrB);
    cute::gemm(mma, tCrA, tCrB, tCrC);
    __syncthreads();
  }
  copy(tCrC, tCgC);
}
