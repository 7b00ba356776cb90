#pragma once
#include <cute/tensor.hpp>

__global__ void __launch_bounds__(256) cute_transpose(const float* in, float* out, int rows, int columns) {
  using namespace cute;
  const unsigned id = threadIdx.x % 256;
  __shared__ float store[32 * 32];
  const Shape<_32, _32> tiler;
  const auto block = make_coord(_, blockIdx.x);
  const auto gS = local_tile(make_tensor(make_gmem_ptr(in), make_shape(rows, columns), LayoutRight{}), tiler, block);
  const auto gD = local_tile(make_tensor(make_gmem_ptr(out), make_shape(rows, columns)), tiler, block);
  const auto tile =
      make_tensor(make_smem_ptr(store), composition(Swizzle<5, 0, 5>{}, make_layout(tiler, LayoutRight{})));
  const Layout<Shape<_8, _32>, Stride<_32, _1>> tS;
  const Layout<Shape<_32, _8>> tD;
  const auto tSgS = local_partition(gS, tS, id);
  auto tDgD = local_partition(gD, tD, id);
  auto written = local_partition(tile, tS, id);
  const auto read = local_partition(tile, tD, id);
  const auto where = local_tile(make_identity_tensor(make_shape(rows, columns)), tiler, block);
  const auto tScS = local_partition(where, tS, id);
  const auto tDcD = local_partition(where, tD, id);
  const auto is_inside = [&](auto place) { return elem_less(place, make_coord(rows, columns)); };
  for (int step = 0; step < size<2>(tSgS); ++step) {
    copy_if(lazy::transform(tScS(_, _, step), is_inside), tSgS(_, _, step), written);
    __syncthreads();
    copy_if(lazy::transform(tDcD(_, _, step), is_inside), read, tDgD(_, _, step));
    __syncthreads();
  }
}
