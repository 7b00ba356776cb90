// kind: the numbers of dimensions do not match
// says: mapping: no stride is given for 'K=2' at column 7 of "(M=4, K=2):(1)"
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

constexpr dl::mapping<"(M=4, K=2):(1)"> bad;  // here
static_assert(bad.flat(1) == 1);
