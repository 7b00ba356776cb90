// kind: no dimension has this name
// says: no dimension 'C' in (H=2, W=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
const long bad = dl::stride<"C">(v);  // here
