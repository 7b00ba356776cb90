// kind: a view of a temporary array
// says: a view of a temporary array would outlive its elements; give the array a name
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

const auto bad = dl::flatten(dl::array<float, dl::shape<"2, 2">>{});  // here
