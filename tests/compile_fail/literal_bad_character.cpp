// kind: the text has a syntax error
// says: expected ',' or the end but found '$' at column 9 of "N=?, H=2$4"
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"N=?, H=2$4">;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
