// kind: the numbers of dimensions do not match
// says: concat: (N=?, H=224, W=224, C=3) has 4 dimensions but (C=2) has 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::concat<"C">(img, dl::shape<"C=2">{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
