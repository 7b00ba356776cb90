// kind: no dimension has this name
// says: permutation: no dimension 'O' in NHWC
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::permutation(dl::layouts::NHWC, dl::layouts::OIHW);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
