// kind: an extent is negative
// says: negative extent '-2' at column 3 of "H=-2"; only -1 means unknown
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"H=-2">;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
