// kind: an extent is not divisible
// says: coalesced: the 960 elements of (M=12, K=80) cannot be shared evenly among 128 threads
#include <dimlit/distribution.hpp>
namespace dl = dimlit;

constexpr auto loads = dl::coalesced<short, 128>(dl::shape<"M=12, K=80">{});  // here
