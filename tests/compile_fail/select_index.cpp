// kind: no dimension has this name
// says: select: no dimension 'w' in HW; did you mean 'W'?
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

auto column(dl::basic_index<int, dl::layout<"HW">> i) { return dl::select<"w">(i); }  // here
