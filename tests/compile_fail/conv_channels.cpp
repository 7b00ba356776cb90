// kind: the extents do not match
// says: conv: C=3 of (N=?, H=224, W=224, C=3) does not match I=4 of (O=8, I=4, H=3, W=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::conv<dl::window{.stride = 2}>(img, dl::shape<"O=8, I=4, H=3, W=3">{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
