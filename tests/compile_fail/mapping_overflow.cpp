// kind: a number overflows
// says: pitched: the offsets of (H=3, W=2) with strides (1073741824, 1) do not fit the index type, which holds up to 2147483647
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

auto bad = dl::pitched<"H", 1073741824>(dl::shape<"H=3, W=2", int>{});  // here
