// kind: no dimension has this name
// says: tile_grid: no dimension 'X' in (H=4, W=6)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

const auto bad = dl::tile_grid<"X=2">(dl::shape<"H=4, W=6">{});  // here
