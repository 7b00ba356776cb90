// kind: a name is missing
// says: symbolic: (B=batch, S=seq) needs a value for seq
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

const dl::symbolic<"B=batch, S=seq"> tokens{dl::at<"batch">(2), dl::at<"S">(5)};  // here
