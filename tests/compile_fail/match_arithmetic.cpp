// kind: the extents do not match
// says: match: axis 0 (4) of (4) does not match T+1, which is 3
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

const auto sizes = dl::match<"T+1, T">(dl::shape<"4">{}, dl::shape<"2">{});  // here
