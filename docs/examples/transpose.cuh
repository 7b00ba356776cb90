#pragma once
#include <dimlit/algebra.hpp>

// Transposes a matrix whose sides are multiples of 32. A block of 256 threads moves a column of 32 by 32 tiles, each
// through shared memory, so that warps both read and write along rows.
namespace transpose {
namespace dl = dimlit;

using In = dl::packed_view<const float, dl::shape<"M, N", int>>;
using Out = dl::packed_view<float, dl::shape<"N, M", int>>;

// A warp touches one row of the tile, or one column.
constexpr dl::mapping<"(lane=32, row=32):(32, 1)"> along_rows;
constexpr dl::mapping<"(lane=32, column=32):(1, 32)"> down_columns;
using Tile = decltype(dl::conflict_free<4>(dl::mapping<"(M=32, N=32):(32, 1)", int>{}, along_rows, down_columns));
static_assert(dl::bank_conflicts(dl::compose(Tile{}, along_rows), 4) == 0);
static_assert(dl::bank_conflicts(dl::compose(Tile{}, down_columns), 4) == 0);

__global__ void __launch_bounds__(256) kernel(In in, Out out) {
  __shared__ dl::array<float, Tile> tile;
  const unsigned id = threadIdx.x % 256;
  const auto column = dl::rearrange<"(step M) N -> step M N", "M=32">(dl::whole_tile<"N=32">(in, blockIdx.x));
  const auto row = dl::rearrange<"N (step M) -> step N M", "M=32">(dl::whole_tile<"N=32">(out, blockIdx.x));
  const auto from = dl::partition<"M=8, N=32">(column, id);
  const auto to = dl::partition<"N=8, M=32">(row, id);
  const auto written = dl::partition<"M=8, N=32">(tile, id);
  const auto read = dl::partition<"N=8, M=32">(tile, id);
  const int steps = dl::match<"S _ _, S _ _">(from, to)["S"];
  for (int step = 0; step < steps; ++step) {
    dl::copy(from[step], written);
    __syncthreads();
    dl::copy(read, to[step]);
    __syncthreads();
  }
}
}  // namespace transpose
