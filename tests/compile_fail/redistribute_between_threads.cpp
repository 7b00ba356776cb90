// kind: this view would need a copy
// says: redistribute: the element (N=1, M=0) would have to move from thread 0 to thread 4
#include <dimlit/distribution.hpp>
namespace dl = dimlit;

constexpr dl::distribution<"M=(half=2 group=8), N=(member=4 pair=2) -> lane=(group member), half, pair"> sums;
auto held = dl::fragment<float>(sums.tile(), sums);
auto turned() { return dl::redistribute(held, sums, dl::rename<"M -> N, N -> M">(sums)); }  // here
