// kind: an axis is out of range or repeated
// says: transpose: H=224 of (N=?, H=224, W=224, C=3) is listed twice
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::transpose<0, 1, 1, 2>(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
