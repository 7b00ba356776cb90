// kind: a number overflows
// says: repeat: the non-zero extents of (4294967296) multiply to more than 2147483647, the limit of the index type
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::repeat<0, 65536>(dl::shape<"65536", int>{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
