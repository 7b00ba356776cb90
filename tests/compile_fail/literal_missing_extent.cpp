// kind: the text has a syntax error
// says: expected an extent but found ',' at column 3 of "N=, H=2"
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"N=, H=2">;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
