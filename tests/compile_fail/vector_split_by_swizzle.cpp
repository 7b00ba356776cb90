// kind: this view would need a copy
// says: recast: the swizzle of (M=8, K=64) keeps 4 elements together, and so would split a new one
#include <dimlit/distribution.hpp>
namespace dl = dimlit;

dl::array<short, dl::mapping<"Sw<3,2,3> o (M=8, K=64):(64, 1)">> tile;
auto vectors() { return dl::recast<dl::pack<short, 8>>(tile); }  // here
