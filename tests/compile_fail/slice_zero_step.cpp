// kind: an argument is invalid
// says: slice: the step along H=224 of (N=?, H=224, W=224, C=3) is 0
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::slice<"H", 0, 9, 0>(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
