// kind: the text has a syntax error
// says: found a second '...' at column 9 of "..., H, ..."
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
static_assert(dl::shaped<decltype(img), "..., H, ...">);  // here
