// kind: the extents do not match
// says: match: K=3 of (2, 3) does not match K=4 of (4)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::match<"M K, K">(dl::shape<"2, 3">{}, dl::shape<"4">{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
