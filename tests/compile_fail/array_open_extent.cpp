#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

dl::array<float, dl::shape<"N=?, C=3">> bad;  // here
