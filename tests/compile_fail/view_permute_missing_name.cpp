// kind: a name is missing
// says: permute: the order leaves out 'H' of (H=2, W=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
auto bad = dl::permute<"W">(v);  // here
float first() { return bad(0, 0); }
