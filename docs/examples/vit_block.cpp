// A ViT-B/16 block with multi-head attention. The compiler checks every shape, and builds the table.
#include <cstdio>
#include <dimlit/dimlit.hpp>

#include "table_row.hpp"

namespace {
namespace dl = dimlit;
using dl::shape;

constexpr shape<"B=?, H=224, W=224, C=3"> images{1};
constexpr auto patches =
    dl::with_names<"B S P">(dl::rearrange<"B (H p) (W q) C -> B (H W) (p q C)", "p=16, q=16">(images));
constexpr auto embedded = dl::matmul(patches, shape<"P=768, E=768">{});
constexpr auto tokens = dl::broadcast(dl::pad<"S", 1, 0>(embedded), shape<"S=197, E=768">{});  // class token, positions

constexpr auto qkv = dl::matmul(tokens, shape<"E=768, F=2304">{});
constexpr auto heads = dl::rearrange<"B S (H D) -> B H S D", "H=12">(dl::split<"F", 3>(qkv));
constexpr auto scores = dl::matmul(heads, dl::permute<"BHDS">(heads));
constexpr auto attended = dl::matmul(scores, heads);
constexpr auto merged = dl::rearrange<"B H S D -> B S (H D)">(attended);
constexpr auto projected = dl::refine(tokens, dl::matmul(merged, shape<"768, E=768">{}));  // the residual

constexpr auto hidden = dl::matmul(projected, shape<"E=768, F=3072">{});
constexpr auto output = dl::refine(projected, dl::matmul(hidden, shape<"F=3072, E=768">{}));

constexpr auto table = row("images     ", images) + row("patches    ", patches) + row("tokens     ", tokens) +
                       row("qkv        ", qkv) + row("q, k and v ", heads) + row("scores     ", scores) +
                       row("attended   ", attended) + row("projected  ", projected) + row("hidden     ", hidden) +
                       row("output     ", output);
}  // namespace

int main() { return std::fputs(table.c_str(), stdout) < 0 ? 1 : 0; }
