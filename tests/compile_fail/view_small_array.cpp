// kind: an index is out of bounds
// says: view: (H=2, W=3) spans 6 elements but its storage holds 4
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

int data[4];
const dl::view bad{data, dl::shape<"H=2, W=3">{}};  // here
