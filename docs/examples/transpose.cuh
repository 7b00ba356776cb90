#pragma once
#include <dimlit/algebra.hpp>
#include <dimlit/edges.hpp>

// Transposes a matrix of any size. A block of 256 threads moves a column of 32 by 32 tiles, each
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
  static_cast<void>(dl::refine(dl::transpose(in.shape()), out.shape()));
  const auto strip = [](auto x) { return dl::whole_tile<"N=32">(dl::round_up<"M=32, N=32">(x), blockIdx.x); };
  const auto from = strip(in);
  const auto to = strip(out);
  for (int step = 0; step < dl::tile_grid<"M=32">(from)["M"]; ++step) {
    dl::copy(dl::partition<"M=8, N=32">(dl::whole_tile<"M=32">(from, step), id), dl::partition<"M=8, N=32">(tile, id));
    __syncthreads();
    dl::copy(dl::partition<"N=8, M=32">(tile, id), dl::partition<"N=8, M=32">(dl::whole_tile<"M=32">(to, step), id));
    __syncthreads();
  }
}
}  // namespace transpose
