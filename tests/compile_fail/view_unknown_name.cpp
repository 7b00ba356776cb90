// kind: no dimension has this name
// says: no dimension 'w' in (H=2, W=3); did you mean 'W'?
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
void bad() { v(dl::at<"H">(0), dl::at<"w">(1)) = 1.0F; }  // here
