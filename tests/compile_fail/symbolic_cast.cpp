// kind: the extents do not match
// says: cast: axis 1 (7) of (5, 7) does not match seq, which is 5, of (seq, seq)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

const auto square = dl::cast<dl::symbolic<"seq, seq">>(dl::shape<"5, 7">{});  // here
