// kind: this view would need a copy
// says: cast: (H=4, W=2):(6, 1) is not packed
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
using Packed = dl::packed_view<float, dl::shape<"H, W">>;
const Packed bad = dl::cast<Packed>(dl::slice<"W", 0, 2>(v));  // here
