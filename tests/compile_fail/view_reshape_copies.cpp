// kind: this view would need a copy
// says: flatten: (24) would need a copy of (W=6, H=4) with strides (1, 6)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
const auto bad = dl::flatten(dl::transpose(v));  // here
