// kind: an argument is invalid
// says: resize: the denominator is 0 but must be at least 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::resize<"H", 3, 0>(dl::shape<"H=4">{});  // here
