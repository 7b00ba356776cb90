// kind: the extents do not match
// says: matmul: axis 1 (heads) of (batch, heads, seq, 64) does not broadcast with axis 1 (past + seq) of (batch, past + seq, 64, heads)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

using Queries = dl::symbolic<"batch, heads, seq, 64">;
using Keys = dl::symbolic<"batch, past + seq, heads, 64">;
auto scores(Queries q, Keys k) { return dl::matmul(q, dl::transpose<0, 1, 3, 2>(k)); }  // here
