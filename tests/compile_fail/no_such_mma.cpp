// kind: an argument is invalid
// says: mma: there is no dense mma.sync of m16n8k12 for elements of 16 bits
#include <dimlit/nvidia.hpp>
namespace dl = dimlit;

constexpr dl::nvidia::mma<16, 8, 12> instruction;  // here
