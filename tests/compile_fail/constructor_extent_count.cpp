// kind: the numbers of dimensions do not match
// says: (N=?, H=2, W=3) takes 1 extent, or all 3, but got 2
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=2, W=3"> bad{1, 2};  // here
