// kind: a limit is exceeded
// says: mapping: too deep a nest with '(' at column 10 of "((((((((((2)))))))))):1"; the limit is 8
#include <dimlit/algebra.hpp>
namespace dl = dimlit;

constexpr dl::mapping<"((((((((((2)))))))))):1"> bad;  // here
