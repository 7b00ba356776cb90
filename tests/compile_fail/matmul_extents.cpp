// kind: the extents do not match
// says: matmul: K=64 of (M=8, K=64) does not match K=32 of (K=32, N=10)
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr auto bad = dl::matmul(dl::shape<"M=8, K=64">{}, dl::shape<"K=32, N=10">{});  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
