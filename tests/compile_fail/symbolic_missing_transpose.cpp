// kind: the extents do not match
// says: matmul: D=dim of (B=batch, S=seq, D=dim) does not match T=past + seq of (B=batch, T=past + seq, D=dim)
#include <dimlit/symbolic.hpp>
namespace dl = dimlit;

using Queries = dl::symbolic<"B=batch, S=seq, D=dim">;
using Keys = dl::symbolic<"B=batch, T=past + seq, D=dim">;
auto scores(Queries q, Keys k) { return dl::matmul(q, k); }  // here
