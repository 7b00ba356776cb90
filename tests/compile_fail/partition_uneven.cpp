// kind: an extent is not divisible
// says: partition: W=6 of (H=4, W=6) is not divisible by W=4 of (H=2, W=4)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
auto mine(int id) { return dl::partition<"H=2, W=4">(v, id); }  // here
