// kind: an argument is invalid
// says: ?
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

const dl::symbolic<"B=b"> bad{2};  // here
