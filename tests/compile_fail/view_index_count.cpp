// kind: the numbers of dimensions do not match
// says: (H=2, W=3) has 2 dimensions but got 3 indices
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
float bad() { return v(0, 1, 2); }  // here
