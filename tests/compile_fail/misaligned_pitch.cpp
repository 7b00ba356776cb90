// kind: an extent is not divisible
// says: cast: the stride 60 of (M=4, K=60):(60, 1) is not a multiple of 8
#include <dimlit/vectors.hpp>
namespace dl = dimlit;

using rows = dl::aligned_view<short, dl::shape<"M, K">>;
auto checked(dl::packed_view<short, dl::shape<"M=4, K=60">> v) { return dl::cast<rows>(v); }  // here
