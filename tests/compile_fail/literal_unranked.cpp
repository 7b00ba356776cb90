// kind: the text has a syntax error
// says: found '*' at column 8 of "tensor<*xf32>", which leaves the rank unknown
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"tensor<*xf32>">;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
