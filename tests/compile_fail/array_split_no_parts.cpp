// kind: an argument is invalid
// says: array_split: the number of parts is 0 but must be at least 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

auto bad = dl::array_split<"N", 0>(dl::shape<"N=7">{});  // here
