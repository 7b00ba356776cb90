#pragma once
#include <cute/tensor.hpp>

__global__ void __launch_bounds__(256)
    cute_gemm(const float* a, const float* b, float* c, int rows, int columns, int inner) {
  using namespace cute;
  const unsigned id = threadIdx.x % 256;
  __shared__ float a_store[64 * 16];
  __shared__ float b_store[64 * 16];
  const Shape<_64, _64, _16> tiler;
  const auto block = make_coord(blockIdx.y, blockIdx.x, _);
  const auto gA = local_tile(make_tensor(make_gmem_ptr(a), make_shape(rows, inner), LayoutRight{}), tiler, block,
                             Step<_1, X, _1>{});
  const auto gB =
      local_tile(make_tensor(make_gmem_ptr(b), make_shape(columns, inner)), tiler, block, Step<X, _1, _1>{});
  const auto gC = local_tile(make_tensor(make_gmem_ptr(c), make_shape(rows, columns), LayoutRight{}), tiler, block,
                             Step<_1, _1, X>{});
  const auto sA = make_tensor(make_smem_ptr(a_store), Layout<Shape<_64, _16>, Stride<_16, _1>>{});
  const auto sB = make_tensor(make_smem_ptr(b_store), Layout<Shape<_64, _16>>{});
  const Layout<Shape<_16, _16>, Stride<_16, _1>> tA;
  const Layout<Shape<_64, _4>> tB;
  const Layout<Shape<_16, _16>, Stride<_16, _1>> tC;
  const auto tAgA = local_partition(gA, tA, id);
  const auto tBgB = local_partition(gB, tB, id);
  auto tAsA = local_partition(sA, tA, id);
  auto tBsB = local_partition(sB, tB, id);
  const auto tAcA = local_partition(make_identity_tensor(shape(sA)), tA, id);
  const auto tBcB = local_partition(make_identity_tensor(shape(sB)), tB, id);
  const auto tCcC = local_partition(make_identity_tensor(shape(gC)), tC, id);
  const auto tCsA = local_partition(sA, tC, id, Step<_1, X>{});
  const auto tCsB = local_partition(sB, tC, id, Step<X, _1>{});
  auto tCgC = local_partition(gC, tC, id, Step<_1, _1>{});
  auto tCrC = make_tensor_like(tCgC);
  clear(tCrC);
  const int rows_left = rows - static_cast<int>(blockIdx.y) * 64;
  const int columns_left = columns - static_cast<int>(blockIdx.x) * 64;
  for (int step = 0; step < size<2>(tAgA); ++step) {
    const int inner_left = inner - step * 16;
    for (int i = 0; i < size(tAsA); ++i)
      tAsA(i) = elem_less(tAcA(i), make_coord(rows_left, inner_left)) ? tAgA(_, _, step)(i) : 0;
    for (int i = 0; i < size(tBsB); ++i)
      tBsB(i) = elem_less(tBcB(i), make_coord(columns_left, inner_left)) ? tBgB(_, _, step)(i) : 0;
    __syncthreads();
    cute::gemm(tCsA, tCsB, tCrC);
    __syncthreads();
  }
  for (int i = 0; i < size(tCrC); ++i) {
    if (elem_less(tCcC(i), make_coord(rows_left, columns_left))) tCgC(i) = tCrC(i);
  }
}
