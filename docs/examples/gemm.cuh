#pragma once
#include <dimlit/edges.hpp>

// c = a * b for any M, N and K. A block of 256 threads makes a 64 by 64 tile of c, and each thread 4 by 4 of that.
namespace gemm {
namespace dl = dimlit;

using A = dl::packed_view<const float, dl::shape<"M, K", int>>;
using B = dl::packed_view<const float, dl::shape<"K, N", int>>;
using C = dl::packed_view<float, dl::shape<"M, N", int>>;

__global__ void __launch_bounds__(256) kernel(A a, B b, C c) {
  __shared__ dl::array<float, dl::shape<"M=64, K=16", int>> a_tile;
  __shared__ dl::array<float, dl::shape<"K=16, N=64", int>> b_tile;
  // With the remainder, the compiler sees that partition's check passes.
  const unsigned id = threadIdx.x % 256;
  const auto rows = dl::whole_tile<"M=64">(dl::round_up<"M=64, K=16">(a), blockIdx.y);
  const auto columns = dl::whole_tile<"N=64">(dl::round_up<"K=16, N=64">(b), blockIdx.x);
  const auto a_mine = dl::partition<"M=16, N=16">(a_tile, id);  // (M=4, K=16)
  const auto b_mine = dl::partition<"M=16, N=16">(b_tile, id);  // (K=16, N=4)
  const int steps = dl::refine(dl::tile_grid<"K=16">(rows), dl::tile_grid<"K=16">(columns))["K"];

  dl::array<float, dl::shape<"M=4, N=4", int>> sums{};
  for (int step = 0; step < steps; ++step) {
    // Zeros take the place of what is past an edge.
    dl::copy(dl::partition<"M=16, K=16">(dl::whole_tile<"K=16">(rows, step), id),
             dl::partition<"M=16, K=16">(a_tile, id));
    dl::copy(dl::partition<"K=4, N=64">(dl::whole_tile<"K=16">(columns, step), id),
             dl::partition<"K=4, N=64">(b_tile, id));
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
  dl::copy(sums, dl::partition<"M=16, N=16">(dl::padded_tile<"M=64, N=64">(c, blockIdx.y, blockIdx.x), id));
}
}  // namespace gemm
