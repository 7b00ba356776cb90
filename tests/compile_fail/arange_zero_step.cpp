// kind: an argument is invalid
// says: arange: the step is 0
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::arange<0, 4, 0>();  // here
