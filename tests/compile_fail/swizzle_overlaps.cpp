// kind: an argument is invalid
// says: swizzle: the swizzle of Sw<3,0,2> o 0 o 64:1 must shift by at least its 3 bits
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::swizzle<3, 0, 2>(dl::mapping<"64:1">{});  // here
