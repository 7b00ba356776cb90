// kind: the text has a syntax error
// says: tile: expected name=size with a size of at least 1 but found 'H=0' at column 1 of "H=0"
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
auto bad = dl::tile<"H=0">(v, 0);  // here
float first() { return bad(0, 0); }
