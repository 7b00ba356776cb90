// kind: shape and strides
// says: shape and strides cannot have a ?
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

dl::array<float, dl::shape<"N=?, C=3">> bad;  // here
