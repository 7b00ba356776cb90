// kind: an extent is negative
// says: pad: padding C=3 of (N=?, H=224, W=224, C=3) by -2 and -2 leaves a negative extent
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::pad<"C", -2, -2>(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
