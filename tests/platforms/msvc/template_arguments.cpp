// Uses each kind of text and value that can be a template argument.
#include <dimlit/algebra.hpp>
#include <dimlit/symbolic.hpp>

namespace dl = dimlit;

constexpr dl::symbolic<"N=n, C=3, H=h, W=8"> x{dl::at<"n">(1), dl::at<"h">(8)};
constexpr auto y = dl::conv<dl::window{.stride = 2}>(x, dl::shape<"O=4, I=3, H=3, W=3">{});
constexpr auto z = dl::rearrange<"N C H W -> N (C H W)">(dl::permute<"NCHW">(y.plain()));
constexpr auto tiles = dl::logical_divide(dl::mapping<"(8, 8):(?, 1)">{9}, dl::by_axis(dl::mapping<"4:1">{}));
constexpr int cells[16]{};
constexpr auto mine = dl::partition<"M=2">(dl::tile<"N=2">(dl::view{cells, dl::shape<"M=4, N=4">{}}, 1), 1);
static_assert(!dl::message<dl::styles::mlir>(z, tiles, mine.shape(), dl::try_matmul(z, z).error()).empty());
