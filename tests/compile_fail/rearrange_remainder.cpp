// kind: an extent is not divisible
// says: rearrange: H=224 of (N=?, H=224, W=224, C=3) is not divisible by p=5
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::rearrange<"N (H p) W C -> N H W (p C)", "p=5">(img);  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
