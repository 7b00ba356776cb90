// kind: an index is out of bounds
// says: whole_tile: a tile of 8 does not fit into H=4 of (H=4, W=6)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
const auto bad = dl::whole_tile<"H=8">(v, 0);  // here
