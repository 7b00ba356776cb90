// kind: the extents do not match
// says: broadcast: T=past + seq of (B=batch, G=8, S=seq, T=past + seq) does not broadcast with T=past + 1 of (B=batch, G=1, S=seq, T=past + 1)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

using Scores = dl::symbolic<"B=batch, G=8, S=seq, T=past + seq">;
using Mask = dl::symbolic<"B=batch, G=1, S=seq, T=past + 1">;
auto masked(Scores scores, Mask mask) { return dl::broadcast(scores, mask); }  // here
