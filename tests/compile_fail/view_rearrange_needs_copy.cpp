// kind: this view would need a copy
// says: rearrange: merging into axis 0 would need a copy of (H=2, W=3) with strides (3, 1)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
auto bad = dl::rearrange<"H W -> (W H)">(v);  // here
float first() { return bad(0, 0); }
