// kind: a limit is exceeded
// says: is too long; the limit is 4096 bytes
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

#define TEN(x) x x x x x x x x x x
#define PATTERN TEN(TEN(TEN(TEN(TEN("ab ")))))
auto bad = dl::rearrange<PATTERN>(dl::shape<"2">{});  // here
