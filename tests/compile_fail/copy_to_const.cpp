// kind: an argument is invalid
// says: copy: the target's elements are const; the source comes first, and the target second
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using row = dl::shape<"W=6">;
void fill(dl::packed_view<float, row> from, dl::packed_view<const float, row> to) { dl::copy(from, to); }  // here
