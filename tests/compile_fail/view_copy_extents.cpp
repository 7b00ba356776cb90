// kind: the extents do not match
// says: copy: H=2 of (H=2, W=3) does not match H=3 of (W=2, H=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
void bad() { dl::copy(v, dl::view{data, dl::shape<"W=2, H=3">{}}); }  // here
