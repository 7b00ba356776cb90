// kind: an axis is out of range or repeated
// says: squeeze: no axis 4 in (N=?, H=224, W=224, C=3), which has 4 dimensions
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::squeeze<4>(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
