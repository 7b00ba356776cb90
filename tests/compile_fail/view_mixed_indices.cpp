// kind: an argument is invalid
// says: give (H=2, W=3) all its indices by position, or all by name
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
float bad() { return v(0, dl::at<"W">(0)); }  // here
