// kind: the names do not match
// says: broadcast: H=224 of (N=?, H=224, W=224, C=3) is aligned with C=3 of (N=?, C=3, H=224, W=224), which has another name
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

constexpr dl::shape<"N=?, H=224, W=224, C=3"> img{8};
constexpr auto bad = dl::broadcast(img, dl::permute<"NCHW">(img));  // here
static_assert(bad.rank() == 9 && bad["Z"] == 1 && dl::to_string(dl::permute<"AB">(bad)) == "?");
