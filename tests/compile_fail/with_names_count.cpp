// kind: the numbers of dimensions do not match
// says: with_names: got 2 names for the 4 dimensions of (N=?, H=224, W=224, C=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::with_names<"AB">(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
