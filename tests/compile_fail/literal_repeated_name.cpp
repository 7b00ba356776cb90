// kind: a name is repeated
// says: repeated name 'H' at column 6 of "H=2, H=3"
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"H=2, H=3">;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
