// kind: the extents do not match
// says: cast: C=3 of (N=?, H=224, W=224, C=3) does not match C=4 of (N=?, H=?, W=?, C=4)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::cast<dl::shape<"N, H, W, C=4">>(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
