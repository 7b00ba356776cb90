// kind: an argument is invalid
// says: copy: this takes a view, but got a shape; pass view{data, shape}
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
void fill() { dl::copy(v.shape(), v); }  // here
