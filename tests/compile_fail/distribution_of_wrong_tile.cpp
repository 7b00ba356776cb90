// kind: no dimension has this name
// says: partition: the distribution is of a tile (M=16, N=8), but (M=64, K=64) has no 'N'
#include <dimlit/distribution.hpp>
namespace dl = dimlit;

constexpr dl::distribution<"M=(half=2 group=8), N=(member=4 pair=2) -> lane=(group member), half, pair"> sums;
auto mine(dl::packed_view<float, dl::shape<"M=64, K=64">> v) { return dl::partition(v, sums, 0); }  // here
