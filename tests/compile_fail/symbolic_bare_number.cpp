// kind: a name is missing
// says: symbolic: symbols have no order, so each value needs its name, as in at<"batch">(2)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

const dl::symbolic<"B=b"> bad{2};  // here
