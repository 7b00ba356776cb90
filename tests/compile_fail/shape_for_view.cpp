// kind: an argument is invalid
// says: tile: this takes a mapping or a view, but got a shape; pass packed(shape)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

const auto bad = dl::tile<"H=2">(dl::shape<"H=4">{}, 0);  // here
