// says: no dimension 'X' in (N=?, H=224, W=224, C=3)
// shows: no_such_dimension
// shows: "X"
// shows: 224, 224, 3>
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
static_assert(img["X"] == 1);  // here
