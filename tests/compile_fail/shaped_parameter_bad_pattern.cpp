// kind: the text has a syntax error
// says: found a second '...' at column 9 of "..., H, ..."
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"H=2, W=3"> plane{};
const int blurred = [](dl::shaped<"..., H, ..."> auto /*image*/) { return 1; }(plane);  // here
