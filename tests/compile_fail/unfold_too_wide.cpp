// kind: the window leaves no output
// says: unfold: a window of 9 does not fit in T=8 of (T=8)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::unfold<"T", 9>(dl::shape<"T=8">{});  // here
