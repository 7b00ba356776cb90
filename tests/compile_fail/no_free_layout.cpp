// kind: no pattern fits
// says: shared_tile: found no layout that is free of bank conflicts; the best, Sw<4,1,7> o 0 o (M=256, N=256):(256, 1), leaves 1 extra pass
#include <dimlit/distribution.hpp>
namespace dl = dimlit;

constexpr dl::distribution<"M=256, N=2 -> M, N"> pairs;
constexpr dl::distribution<"M=256 -> M"> column;
constexpr auto tile = dl::shared_tile<float>(dl::shape<"M=256, N=256">{}, pairs, column);  // here
