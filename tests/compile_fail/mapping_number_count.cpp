// kind: the numbers of dimensions do not match
// says: mapping: (M=?, K=?):(?, 1) takes 3 numbers but got 2
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

const dl::mapping<"(M=?, K=?):(?, 1)"> bad{4, 2};  // here
