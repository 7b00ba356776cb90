// kind: the extents do not match
// says: wgmma_descriptor: an instruction sums over 16 of these elements, and not over K=64 of (M=64, K=64); that is the dimension named K, or else the second
#include <dimlit/nvidia.hpp>
namespace dl = dimlit;

constexpr dl::mapping<"Sw<3,3,3> o (M=64, K=64):(64, 1)"> tile;
auto descriptor(unsigned address) { return dl::nvidia::wgmma_descriptor<short>(tile, address); }  // here
