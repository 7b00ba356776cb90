// kind: an extent is not divisible
// says: compose: the mode 6:3 of 6:3 does not fit evenly into the mode 4:2 of (4, 6, 8):(2, 3, 5)
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::compose(dl::mapping<"(4,6,8):(2,3,5)">{}, dl::mapping<"6:3">{});  // here
static_assert(dl::coalesce(bad).flat(1) == 6);
