// kind: a name is missing
// says: distribution: no thread or value has the factor 'half' at column 4 of
#include <dimlit/distribution.hpp>
namespace dl = dimlit;

constexpr dl::distribution<"M=(half=2 group=8) -> lane=(group)"> sums;  // here
