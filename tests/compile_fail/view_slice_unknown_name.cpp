// kind: no dimension has this name
// says: slice: no dimension 'C' in (H=2, W=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
auto bad = dl::slice<"C">(v, 0, 1);  // here
float first() { return bad(0, 0); }
