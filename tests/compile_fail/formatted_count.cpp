// kind: an argument is invalid
// says: formatted: "H={}, W={}" has 2 fields but got 1 value
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

using Bad = dl::shape<dl::formatted<"H={}, W={}", 4>>;  // here
