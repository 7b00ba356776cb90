#pragma once
#include <dimlit/distribution.hpp>

// c = a * b for any M, N and K. A block of 256 threads makes a 64 by 64 tile of c, and each thread 4 by 4 of that.
namespace gemm {
namespace dl = dimlit;

using A = dl::packed_view<const float, dl::shape<"M, K", int>>;
using B = dl::packed_view<const float, dl::shape<"K, N", int>>;
using C = dl::packed_view<float, dl::shape<"M, N", int>>;

// A warp loads along rows.
constexpr dl::distribution<"M=(turn=4 row=16), K=16 -> thread=(row K), turn"> a_loads;
constexpr dl::distribution<"K=(turn=4 row=4), N=64 -> thread=(row N), turn"> b_loads;

__global__ void __launch_bounds__(256) kernel(A a, B b, C c) {
  __shared__ dl::array<float, dl::shape<"M=64, K=16", int>> a_tile;
  __shared__ dl::array<float, dl::shape<"K=16, N=64", int>> b_tile;
  // With the remainder, the compiler sees that partition's check passes.
  const unsigned id = threadIdx.x % 256;
  const auto rows = dl::partition(dl::whole_tile<"M=64">(dl::round_up<"M=64, K=16">(a), blockIdx.y), a_loads, id);
  const auto columns = dl::partition(dl::whole_tile<"N=64">(dl::round_up<"K=16, N=64">(b), blockIdx.x), b_loads, id);
  const auto a_mine = dl::partition<"M=16, N=16">(a_tile, id);  // (M=4, K=16)
  const auto b_mine = dl::partition<"M=16, N=16">(b_tile, id);  // (K=16, N=4)
  static_cast<void>(dl::refine(dl::select<"K">(a.shape()), dl::select<"K">(b.shape())));

  dl::array<float, dl::shape<"M=4, N=4", int>> sums{};
  for (int step = 0; step < rows.shape()["K"]; ++step) {
    // Zeros take the place of what is past an edge.
    dl::copy(rows[dl::at<"K">(step)], dl::partition(a_tile, a_loads, id));
    dl::copy(columns[dl::at<"K">(step)], dl::partition(b_tile, b_loads, id));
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
