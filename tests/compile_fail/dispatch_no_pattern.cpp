// kind: no pattern fits
// says: dispatch: (N=?, H=224, W=224, C=3) fits none of (N=?, C=3, H=?, W=?)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto ignore = [](auto) {};
void bad() { dl::dispatch<"N, C=3, H, W">(img, ignore); }  // here
