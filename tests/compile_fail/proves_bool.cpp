// kind: an argument is invalid
// says: proves: this takes a condition, but got a bool; for a == b write equal(a, b), and for a != b not_equal(a, b)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

bool is_square(const dl::dyn_symbolic& x) { return dl::proves(x[0] == x[1]); }  // here
