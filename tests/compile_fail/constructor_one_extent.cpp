// kind: the numbers of dimensions do not match
// says: (H=?, W=?) takes 2 extents but got 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

const dl::shape<"H=?, W=?"> bad{1};  // here
