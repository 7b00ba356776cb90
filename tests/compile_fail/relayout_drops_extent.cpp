// kind: the extents do not match
// says: relayout: cannot drop C=3 of (N=?, H=224, W=224, C=3), which is not 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::relayout<"NHW">(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
