// kind: a number overflows
// says: mapping: the offsets of (4, 2):(1073741824, 1) do not fit the index type, which holds up to 2147483647
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

constexpr dl::mapping<"(4, 2):(1073741824, 1)", int> bad;  // here
