// kind: the text has a syntax error
// says: expected ',' or the end but found '=' at column 5 of "H, W=3"; this list is names only
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::layout<"H, W=3">;  // here
static_assert(Bad::rank() == 9);
