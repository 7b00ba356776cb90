// kind: an extent is not divisible
// says: split: H=4 of (H=4, W=6) is not divisible by 3
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
const auto bad = dl::split<"H", 3>(v);  // here
