// kind: an extent is unknown
// says: found the unknown extent '?' at column 3 of "B=?, S=seq"; write a symbol for it
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

using Tokens = dl::symbolic<"B=?, S=seq">;  // here
