// kind: an argument is invalid
// says: permute: with these arguments the result is a dyn_view; include <dimlit/dyn_view.hpp>, or give them types
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

float data[24];
const dl::view v{data, dl::shape<"H=4, W=6">{}};
const auto bad = dl::permute(v, "WH");  // here
