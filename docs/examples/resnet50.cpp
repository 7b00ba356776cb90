// ResNet-50 with a dynamic batch. The compiler checks every shape, and builds the table.
#include <cstdio>
#include <dimlit/dimlit.hpp>

#include "table_row.hpp"

namespace {
namespace dl = dimlit;
using dl::conv, dl::refine, dl::shape;

constexpr dl::window same{.padding = dl::padding::same};
constexpr dl::window halve{.stride = 2, .padding = dl::padding::same};

constexpr shape<"N=?, C=3, H=224, W=224"> images{1};
constexpr auto stem = conv<halve>(images, shape<"O=64, I=3, H=7, W=7">{});
constexpr auto pooled = dl::pool<dl::window{.size = 3, .stride = 2, .pad_before = 1, .pad_after = 1}>(stem);

// In each stage the first block has a projection for a shortcut. The others are alike, and `refine` shows that they
// give back the shape that they take, so one stands for all.

// Stage 1: 3 blocks.
constexpr auto narrow1 = conv(pooled, shape<"O=64, I=64, H=1, W=1">{});
constexpr auto middle1 = conv<same>(narrow1, shape<"O=64, I=64, H=3, W=3">{});
constexpr auto shortcut1 = conv(pooled, shape<"O=256, I=64, H=1, W=1">{});
constexpr auto first1 = refine(shortcut1, conv(middle1, shape<"O=256, I=64, H=1, W=1">{}));
constexpr auto next_narrow1 = conv(first1, shape<"O=64, I=256, H=1, W=1">{});
constexpr auto next_middle1 = conv<same>(next_narrow1, shape<"O=64, I=64, H=3, W=3">{});
constexpr auto stage1 = refine(first1, conv(next_middle1, shape<"O=256, I=64, H=1, W=1">{}));

// Stage 2: 4 blocks.
constexpr auto narrow2 = conv(stage1, shape<"O=128, I=256, H=1, W=1">{});
constexpr auto middle2 = conv<halve>(narrow2, shape<"O=128, I=128, H=3, W=3">{});
constexpr auto shortcut2 = conv<halve>(stage1, shape<"O=512, I=256, H=1, W=1">{});
constexpr auto first2 = refine(shortcut2, conv(middle2, shape<"O=512, I=128, H=1, W=1">{}));
constexpr auto next_narrow2 = conv(first2, shape<"O=128, I=512, H=1, W=1">{});
constexpr auto next_middle2 = conv<same>(next_narrow2, shape<"O=128, I=128, H=3, W=3">{});
constexpr auto stage2 = refine(first2, conv(next_middle2, shape<"O=512, I=128, H=1, W=1">{}));

// Stage 3: 6 blocks.
constexpr auto narrow3 = conv(stage2, shape<"O=256, I=512, H=1, W=1">{});
constexpr auto middle3 = conv<halve>(narrow3, shape<"O=256, I=256, H=3, W=3">{});
constexpr auto shortcut3 = conv<halve>(stage2, shape<"O=1024, I=512, H=1, W=1">{});
constexpr auto first3 = refine(shortcut3, conv(middle3, shape<"O=1024, I=256, H=1, W=1">{}));
constexpr auto next_narrow3 = conv(first3, shape<"O=256, I=1024, H=1, W=1">{});
constexpr auto next_middle3 = conv<same>(next_narrow3, shape<"O=256, I=256, H=3, W=3">{});
constexpr auto stage3 = refine(first3, conv(next_middle3, shape<"O=1024, I=256, H=1, W=1">{}));

// Stage 4: 3 blocks.
constexpr auto narrow4 = conv(stage3, shape<"O=512, I=1024, H=1, W=1">{});
constexpr auto middle4 = conv<halve>(narrow4, shape<"O=512, I=512, H=3, W=3">{});
constexpr auto shortcut4 = conv<halve>(stage3, shape<"O=2048, I=1024, H=1, W=1">{});
constexpr auto first4 = refine(shortcut4, conv(middle4, shape<"O=2048, I=512, H=1, W=1">{}));
constexpr auto next_narrow4 = conv(first4, shape<"O=512, I=2048, H=1, W=1">{});
constexpr auto next_middle4 = conv<same>(next_narrow4, shape<"O=512, I=512, H=3, W=3">{});
constexpr auto stage4 = refine(first4, conv(next_middle4, shape<"O=2048, I=512, H=1, W=1">{}));

constexpr auto average = dl::reduce<"H, W">(stage4);
constexpr auto logits = dl::matmul(average, shape<"C=2048, K=1000">{});

constexpr auto table = row("images  ", images) + row("stem    ", stem) + row("pool    ", pooled) +
                       row("stage 1 ", stage1) + row("stage 2 ", stage2) + row("stage 3 ", stage3) +
                       row("stage 4 ", stage4) + row("average ", average) + row("logits  ", logits);
}  // namespace

int main() { return std::fputs(table.c_str(), stdout) < 0 ? 1 : 0; }
