// kind: the numbers of dimensions do not match
// says: take_along_axis: (H=4, W=4) has 2 dimensions but (2) has 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::take_along_axis<"W">(dl::shape<"H=4, W=4">{}, dl::shape<"2">{});  // here
