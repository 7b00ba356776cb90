// kind: no pattern fits
// says: conflict_free: no swizzle frees 4096:1 of bank conflicts; the best, swizzle<5, 0, 6>, leaves 1 extra pass
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

constexpr dl::mapping<"4096:1"> tile;
constexpr auto bad = dl::conflict_free<4>(tile, dl::mapping<"32:32">{}, dl::mapping<"32:128">{});  // here
