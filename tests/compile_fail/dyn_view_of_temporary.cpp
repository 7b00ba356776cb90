// kind: an argument is invalid
// says: ?
#include <dimlit/dyn_view.hpp>
namespace dl = dimlit;

const dl::dyn_view bad{dl::array<float, dl::shape<"2, 2">>{}};  // here
