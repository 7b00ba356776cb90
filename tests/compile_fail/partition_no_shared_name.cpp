// kind: no dimension has this name
// says: partition: (M=8, K=8) has no name of the grid (m=2, k=2), so each thread would get it all
#define DIMLIT_STRICT_PARTITION
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

auto mine(dl::packed_view<float, dl::shape<"M=8, K=8">> v) { return dl::partition<"m=2, k=2">(v, 0); }  // here
