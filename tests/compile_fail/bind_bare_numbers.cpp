// kind: a name is missing
// says: bind: symbols have no order, so each value needs its name, as in at<"batch">(2)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

auto sized(const dl::dyn_symbolic& x) { return dl::bind(x, 2, 3); }  // here
