// kind: an extent is not divisible
// says: zipped_divide: the tiler 16:1 spans 16, which does not divide the size 40 of (K=40):(1)
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

using Matrix = dl::mapping<"(M=?, K=40):(?, 1)">;
constexpr auto tiler = dl::by_axis(dl::mapping<"8:1">{}, dl::mapping<"16:1">{});
auto cut(Matrix a) { return dl::zipped_divide(a, tiler); }  // here
