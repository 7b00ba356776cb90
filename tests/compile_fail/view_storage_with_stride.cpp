// kind: an argument is invalid
// says: view: the storage may have gaps between its elements; pass a pointer and strides
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

struct column {
  int* data();
  int size();
  int stride();
} numbers;
const dl::view bad{numbers, dl::shape<"2">{}};  // here
