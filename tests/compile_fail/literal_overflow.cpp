// kind: a number overflows
// says: too many elements with 'W=65536' at column 10 of "H=65536, W=65536"; the index type's limit is 2147483647
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"H=65536, W=65536", int>;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
