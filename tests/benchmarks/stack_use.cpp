// Measures the stack that each rule uses on run-time shapes, and some on other operands, its result included.
#include <dimlit/dyn_view.hpp>
#include <dimlit/symbolic.hpp>

#include "stack.hpp"
#include "timing.hpp"

namespace {
namespace dl = dimlit;

// Long names, so that no rule takes its shortcut.
dl::dyn_shape x = dl::parse("N=2, C=4, rows=6, cols=6");
dl::dyn_shape w = dl::parse("O=4, I=4, rows=3, cols=3");

float cells[2 * 4 * 6 * 6];
dl::packed_view<float, dl::shape<"M, K">> typed{cells, dl::shape<"M, K">{8, 8}};
dl::dyn_view<float> untyped{cells, x};
dl::dyn_symbolic letters = dl::parse_symbolic("b, s, 768");
dl::expr a{"a"};
dl::expr b{"b"};
int first = 0;
}  // namespace

// The larger of a call that succeeds and one that fails.
#define MEASURE(rule, good, bad)                                                          \
  std::printf(#rule "\t%td\n", std::max(stack_used_by([] { keep(dl::try_##rule good); }), \
                                        stack_used_by([] { keep(dl::try_##rule bad); })))

int main() {
  keep(x), keep(w), keep(typed), keep(first);
  MEASURE(parse, ("rows=2, 3"), ("rows=2, $"));
  MEASURE(permute, (x, "cols rows C N"), (x, "col rows C N"));
  MEASURE(broadcast, (x, x), (x, w));
  MEASURE(broadcast_to, (x, x), (x, w));
  MEASURE(broadcast_by_name, (x, x), (x, w));
  MEASURE(matmul, (x, x), (x, w));
  MEASURE(transpose, (x, {3, 2, 1, 0}), (x, {3, 3, 1, 0}));
  MEASURE(reshape, (x, {2, -1}), (x, {7, -1}));
  MEASURE(concat, (1, x, x), (1, x, w));
  MEASURE(stack, (1, x, x), (1, x, w));
  MEASURE(split, (x, 1, 2), (x, 1, 3));
  MEASURE(squeeze, (x, 9), (x, 0));
  MEASURE(unsqueeze, (x, 1), (x, 9));
  MEASURE(flatten, (x, 1, 2), (x, 2, 1));
  MEASURE(reduce, (x, {1, 2}), (x, {1, 1}));
  MEASURE(slice, (x, 1, 0, 2), (x, 1, 0, 2, 0));
  MEASURE(pad, (x, 1, 1, 1), (x, 1, -9, 0));
  MEASURE(repeat, (x, 1, 2), (x, 1, -1));
  MEASURE(gather, (x, 1, w), (x, 9, w));
  MEASURE(conv, (x, w, {.stride = 2}), (x, w, {.groups = 2}));
  MEASURE(conv_transpose, (x, w, {.stride = 2}), (x, w, {.groups = 3}));
  MEASURE(pool, (x, {.size = 2}), (x, {.size = 9}));
  MEASURE(einsum, ("abij,cbkl->ac", x, w), ("abij,abij", x, w));
  MEASURE(rearrange, (x, "a b (h p) w -> a b h (w p)", "p=2"), (x, "a b (h p) w -> a b h (w p)", "p=4"));
  MEASURE(match, ("a b i j, c b k l", x, w), ("a b i j, a b i j", x, w));

  const auto show = [](const char* what, void (*job)()) { std::printf("%s\t%td\n", what, stack_used_by(job)); };
  show("typed tile", [] { keep(dl::try_tile<"M=2">(typed, first)); });
  show("typed tile that fails", [] { keep(dl::try_tile<"M=2">(typed, first + 9)); });
  show("dyn_view []", [] { keep(untyped[first]); });
  show("dyn_view rearrange", [] { keep(dl::try_rearrange(untyped, "a b (h p) w -> a b h (p w)", "p=2")); });
  show("symbolic reshape", [] { keep(dl::try_reshape(letters, {-1, 64})); });
  show("(a + 2*b - 3)/2 + 1", [] { keep((a + 2 * b - 3) / 2 + 1); });
}
