#pragma once
#include <dimlit/dimlit.hpp>

// c = a * b for any M, N and K. A block of 256 threads makes a 64 by 64 tile of c, and each thread 4 by 4 of that.
namespace gemm {
namespace dl = dimlit;

using A = dl::packed_view<const float, dl::shape<"M, K", int>>;
using B = dl::packed_view<const float, dl::shape<"K, N", int>>;
using C = dl::packed_view<float, dl::shape<"M, N", int>>;

/// Fills a tile of shared memory from a place in a matrix, with zeros where the matrix has ended.
template <dl::fixed_string Grid, class From, class Tile>
__device__ void load(const From& from, int top, int left, Tile& to, int id) {
  constexpr dl::shape<Grid, int> grid;
  const auto mine = dl::partition<Grid>(to, id);
  for (int turn = 0; turn < mine.shape()[0]; ++turn) {
    const int i = top + turn * grid[0] + id / grid[1];
    const int j = left + id % grid[1];
    mine(turn, 0) = i < from.shape()[0] && j < from.shape()[1] ? from(i, j) : 0;
  }
}

__global__ void __launch_bounds__(256) kernel(A a, B b, C c) {
  __shared__ dl::array<float, dl::shape<"M=64, K=16", int>> a_tile;
  __shared__ dl::array<float, dl::shape<"K=16, N=64", int>> b_tile;
  // With the remainder, the compiler sees that partition's check passes.
  const int id = static_cast<int>(threadIdx.x % 256);
  const auto a_mine = dl::partition<"M=16, N=16">(a_tile, id);  // (M=4, K=16)
  const auto b_mine = dl::partition<"M=16, N=16">(b_tile, id);  // (K=16, N=4)
  const int steps = dl::refine(dl::tile_grid<"K=16">(a.shape()), dl::tile_grid<"K=16">(b.shape()))["K"];

  dl::array<float, dl::shape<"M=4, N=4", int>> sums{};
  for (int step = 0; step < steps; ++step) {
    load<"M=16, K=16">(a, 64 * static_cast<int>(blockIdx.y), 16 * step, a_tile, id);
    load<"K=4, N=64">(b, 16 * step, 64 * static_cast<int>(blockIdx.x), b_tile, id);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 16; ++k) {
      dl::array<float, dl::shape<"M=4", int>> left;
      dl::array<float, dl::shape<"N=4", int>> right;
      dl::copy(a_mine[dl::at<"K">(k)], left);
      dl::copy(b_mine[dl::at<"K">(k)], right);
      dl::for_each_index(sums.shape(), [&](auto i) { sums(i) += left[i["M"]] * right[i["N"]]; });
    }
    __syncthreads();
  }

  const auto out = dl::tile<"M=64, N=64">(c, blockIdx.y, blockIdx.x);
  dl::for_each_index(sums.shape(), [&](auto i) {
    const int m = 16 * i["M"] + id / 16;
    const int n = 16 * i["N"] + id % 16;
    if (m < out.shape()["M"] && n < out.shape()["N"]) out(m, n) = sums(i);
  });
}
}  // namespace gemm
