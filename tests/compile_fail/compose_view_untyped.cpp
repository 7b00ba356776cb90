// kind: an extent is unknown
// says: compose: a view needs a typed mapping, so the other operand cannot be a dyn_mapping
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

auto cut(dl::packed_view<float, dl::shape<"8">> v, dl::dyn_mapping b) { return dl::compose(v, b); }  // here
