// kind: a name is repeated
// says: repeated name 'N' at column 4 of "N, N"
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto ignore = [](auto) {};
void bad(const dl::dyn_shape& s) { dl::dispatch<"N", "N, N">(s, ignore); }  // here
