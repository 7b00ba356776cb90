// kind: no dimension has this name
// says: blocked: no dimension 'c' in (N=2, C=3); did you mean 'C'?
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view bad{data, dl::blocked<"c", 16>(dl::shape<"N=2, C=3">{})};  // here
float first() { return bad(0, 0); }
