// kind: the tensor is not of the expected kind
// says: view: the elements are of a derived class, which is larger than the view's element type; view them as that class
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

struct base {
  int a;
};
struct derived : base {
  int b;
};
derived* data;
const dl::packed_view<base, dl::shape<"2">> bad{data, dl::shape<"2">{}};  // here
