// kind: the extents do not match
// says: reshape: (2, 3) has 6 elements but (4, 2) has 8
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::reshape<"4, 2">(dl::shape<"2, 3">{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
