// kind: no dimension has this name
// says: einsum: no operand has the output label 'k' at column 6 of "ij->ik"
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::einsum<"ij->ik">(dl::shape<"2, 3">{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
