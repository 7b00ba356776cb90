// kind: the window leaves no output
// says: pool: a window of size 225, stride 1, dilation 1 and padding 0+0 leaves no output along H=224 of (N=?, H=224, W=224, C=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::pool<dl::window{.size = 225}>(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
