#pragma once
#include <dimlit/distribution.hpp>

#include "ptx.cuh"

// y = w * x for any N and K, where w has signed 4-bit weights and a scale for each group of 32 along K. A warp takes a
// row, and each of its lanes one group at a time, which is 16 bytes.
namespace quantised_gemv {
namespace dl = dimlit;

using int4 = dl::bits_of<4, int>;
using weights = dl::aligned_view<const int4, dl::shape<"N, K", int>>;
using scales = dl::packed_view<const half, dl::shape<"N, G", int>>;
using input = dl::aligned_view<const half, dl::shape<"K", int>>;
using output = dl::packed_view<float, dl::shape<"N", int>>;

constexpr dl::distribution<"N=(warp=4), K=(lane=32 V=32) -> thread=(warp lane), V"> by_weight;
constexpr dl::distribution<"N=(warp=4), G=(lane=32) -> thread=(warp lane)"> by_group;

__global__ void __launch_bounds__(128) kernel(weights w, scales s, input x, output y) {
  const auto mine = [](auto&& whole, auto d) { return dl::partition(whole, d, threadIdx.x % 128); };
  const auto my_w = mine(dl::padded_tile<"N=4">(dl::round_up<"K=1024">(w), blockIdx.x), by_weight)[0];
  const auto my_s = mine(dl::padded_tile<"N=4">(dl::round_up<"G=32">(s), blockIdx.x), by_group)[0];
  const auto my_x = mine(dl::round_up<"K=1024">(x), dl::project<"K">(by_weight));
  const int steps = dl::match<"K _, K, K _">(my_w, dl::rename<"G -> K">(my_s), my_x)["K"];

  auto sum = dl::fragment<float>(dl::shape<"N=4", int>{}, dl::project<"N">(by_weight));
  for (int step = 0; step < steps; ++step) {
    auto group = dl::fragment<int4>(by_weight.tile(), by_weight);
    auto values = dl::fragment<half>(by_weight.tile(), by_weight);
    dl::copy(my_w[step], group);
    dl::copy(my_x[step], values);
    float dot = 0;
    dl::for_each_index(group.shape(),
                       [&](auto i) { dot += static_cast<float>(group(i)) * static_cast<float>(values(i)); });
    if (my_s.inside(step)) sum(0) += dot * static_cast<float>(my_s(step));
  }
  for (unsigned bit = 1; bit < 32; bit *= 2) {
    if (dl::lanes_sharing<"N">(by_weight) & bit) sum(0) += __shfl_xor_sync(~0U, sum(0), bit);
  }
  const bool has_first_group = mine(dl::coordinates(by_group.tile()), by_group)(0, 0)["G"] == 0;
  if (has_first_group) dl::copy(sum, mine(dl::padded_tile<"N=4">(y, blockIdx.x), dl::project<"N">(by_weight)));
}
}  // namespace quantised_gemv
