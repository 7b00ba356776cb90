// kind: a number overflows
// says: too large a number '99999999999999999999' at column 1
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<"99999999999999999999">;  // here
constexpr Bad bad{8};
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
