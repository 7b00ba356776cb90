// kind: no dimension has this name
// says: []: no dimension 'h' in (H=4, W=6); did you mean 'H'?
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
float first() { return v[dl::at<"h">(0)][0]; }  // here
