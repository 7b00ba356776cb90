#pragma once
#include <dimlit/algebra.hpp>

#include "mma.cuh"

// c = a * transpose(b) on tensor cores, for multiples of 64 by 64 by 32. An element of a and b is a pair of halves, so
// K counts pairs. A block of four warps makes a 64 by 64 tile of c, and each warp 32 by 32 of that.
namespace tensor_core_gemm {
namespace dl = dimlit;

using A = dl::packed_view<const __half2, dl::shape<"M, K", int>>;
using B = dl::packed_view<const __half2, dl::shape<"N, K", int>>;
using C = dl::packed_view<float, dl::shape<"M, N", int>>;

// From a lane and one of its values to the flat index of an instruction's operand.
using AFragment = dl::mapping<"(lane=(4, 8), V=(2, 2)):((16, 1), (8, 64))">;  // of (M=16, K=8)
using BFragment = dl::mapping<"(lane=(4, 8), V=2):((8, 1), 32)">;             // of (N=8, K=8)
using CFragment = dl::mapping<"(lane=(4, 8), V=(2, 2)):((32, 1), (16, 8))">;  // of (M=16, N=8)

using ATile = dl::mapping<"Sw<2,2,3> o (M=64, K=16):(16, 1)", int>;
using BTile = dl::mapping<"Sw<2,2,3> o (N=64, K=16):(16, 1)", int>;
static_assert(dl::bank_conflicts(dl::compose(dl::compose(ATile{}, dl::by_axis(16, 8)), AFragment{}), 4) == 0);

__global__ void __launch_bounds__(128) kernel(A a, B b, C c) {
  __shared__ dl::array<__half2, ATile> a_tile;
  __shared__ dl::array<__half2, BTile> b_tile;
  const unsigned id = threadIdx.x % 128;
  const unsigned lane = id % 32;
  const auto rows = dl::partition<"M=8, K=16">(dl::whole_tile<"M=64">(a, blockIdx.y), id);
  const auto columns = dl::partition<"N=8, K=16">(dl::whole_tile<"N=64">(b, blockIdx.x), id);
  const auto a_mine = dl::squeeze<"K">(dl::partition<"M=8, K=16">(a_tile, id));
  const auto b_mine = dl::squeeze<"K">(dl::partition<"N=8, K=16">(b_tile, id));
  const auto a_warp = dl::tile<"M=32">(a_tile, id / 64);
  const auto b_warp = dl::tile<"N=32">(b_tile, id / 32 % 2);
  const int steps = dl::match<"_ K, _ K">(rows, columns)["K"];

  dl::array<float, dl::shape<"M=2, N=4, V=4", int>> sums{};
  for (int step = 0; step < steps; ++step) {
    dl::copy(rows[dl::at<"K">(step)], a_mine);
    dl::copy(columns[dl::at<"K">(step)], b_mine);
    __syncthreads();
    for (int k = 0; k < 2; ++k) {
      dl::array<__half2, dl::shape<"M=2, V=4", int>> left;
      dl::array<__half2, dl::shape<"N=4, V=2", int>> right;
      for (int m = 0; m < 2; ++m)
        dl::copy(dl::compose(dl::tile<"M=16, K=8">(a_warp, m, k), AFragment{})[lane], left[m]);
      for (int n = 0; n < 4; ++n)
        dl::copy(dl::compose(dl::tile<"N=8, K=8">(b_warp, n, k), BFragment{})[lane], right[n]);
      for (int m = 0; m < 2; ++m) {
        for (int n = 0; n < 4; ++n) mma_m16n8k16(&sums(m, n, 0), &left(m, 0), &right(n, 0));
      }
    }
    __syncthreads();
  }

  const auto out =
      dl::tile<"M=32, N=32">(dl::whole_tile<"M=64, N=64">(c, blockIdx.y, blockIdx.x), id / 64, id / 32 % 2);
  for (int m = 0; m < 2; ++m) {
    for (int n = 0; n < 4; ++n) dl::copy(sums[m][n], dl::compose(dl::tile<"M=16, N=8">(out, m, n), CFragment{})[lane]);
  }
}
}  // namespace tensor_core_gemm
