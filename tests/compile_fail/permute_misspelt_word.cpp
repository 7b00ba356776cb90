// kind: no dimension has this name
// says: permute: no dimension 'heigth' in (height=2, width=3); did you mean 'height'?
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::permute<"width, heigth">(dl::shape<"height=2, width=3">{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
