// says: no dimension 'X' in (N=?, H=224, W=224, C=3)
// shows: no_such_dimension
// shows: "X"
// shows: 224, 224, 3>
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

long bad(dl::shape<"N=?, H=224, W=224, C=3"> img) { return img["X"]; }  // here
