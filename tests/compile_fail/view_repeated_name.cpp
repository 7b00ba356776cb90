// kind: a name is repeated
// says: the name 'H' is given twice for (H=2, W=3)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[6];
const dl::view v{data, dl::shape<"H=2, W=3">{}};
void bad() { v(dl::at<"H">(0), dl::at<"H">(1)) += 1.0F; }  // here
