// kind: an argument is invalid
// says: ?
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

auto sized(const dl::dyn_symbolic& x) { return dl::bind(x, 2, 3); }  // here
