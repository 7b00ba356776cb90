// kind: the extents do not match
// says: index: axis 0 (2) of (2) does not broadcast with axis 0 (3) of (3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::index(dl::shape<"H=4, W=4">{}, dl::shape<"2">{}, dl::shape<"3">{});  // here
