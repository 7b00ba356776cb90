// kind: an argument is invalid
// says: for_each_index: this takes a typed shape, but got a view; pass its shape()
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
void clear() {
  dl::for_each_index(v, [](auto i) { v(i) = 0; });  // here
}
