// kind: no dimension has this name
// says: tagged: the letter 'O' of "OIhw" names no dimension of (N=2, C=3, H=4, W=5)
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

const auto bad = dl::tagged<"OIhw">(dl::shape<"N=2, C=3, H=4, W=5">{});  // here
