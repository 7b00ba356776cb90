// kind: a name is missing
// says: nothing is given for 'W' of (H=2, W=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
float bad() { return v(dl::at<"H">(0)) * 2; }  // here
