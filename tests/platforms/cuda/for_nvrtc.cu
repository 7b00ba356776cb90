// Three CUDA examples, and a use of each header, as NVRTC gets them.
#include <dimlit/dyn_view.hpp>
#include <dimlit/symbolic.hpp>

#include "../../../docs/examples/convert_layout.cuh"
#include "../../../docs/examples/gemm.cuh"
#include "../../../docs/examples/transpose.cuh"

namespace dl = dimlit;

using Interleaved = dl::packed_view<const float, dl::shape<"N, H, W, C=3", int>>;
using Planar = dl::packed_view<float, dl::shape<"N, C=3, H, W", int>>;
template __global__ void convert_layout(Interleaved, Planar);

constexpr dl::shape<"M=?, K=4"> matrix{2};
static_assert(matrix.name(1) == "K" && dl::to_string(matrix) == "(M=2, K=4)" && matrix < dl::parse("M=3"));
static_assert(dl::try_matmul(matrix, matrix).error().code() == dl::errc::extent_mismatch);
static_assert(dl::concat<0>(dl::symbolic<"n">{dl::at<"n">(2)}, dl::shape<"3">{})[0] == 5);
static_assert([] {
  const int cells[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  const auto [rows, columns] = matrix;
  return dl::dyn_view{cells, dl::dyn_shape{rows, columns}}(1, 2) == 6;
}());
