// kind: a limit is exceeded
// says: too many dimensions with '1' at column 129
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

#define EIGHT "1x1x1x1x1x1x1x1x"
using Bad = dl::shape<EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT EIGHT "1">;  // here
