// kind: no dimension has this name
// says: no symbol 'S' in (B=batch, S=seq)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

auto length(dl::symbolic<"B=batch, S=seq"> tokens) { return dl::symbol<"S">(tokens); }  // here
