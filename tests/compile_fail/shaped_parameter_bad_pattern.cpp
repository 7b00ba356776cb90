// kind: the text has a syntax error
// says: found a second '...' at column 9 of "..., H, ..."
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

void blur(dl::shaped<"..., H, ..."> auto /*image*/) {}  // here
void use() { blur(dl::shape<"H=2, W=3">{}); }
