// Each way to index an image of run-time extents, beside a raw pointer and mdspan. It is meant for -O0.
#define MDSPAN_USE_PAREN_OPERATOR 1  // NOLINT(modernize-macro-to-enum): mdspan's own option, for C++23

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <dimlit/algebra.hpp>
#include <dimlit/dyn_view.hpp>
#include <dimlit/edges.hpp>
#include <experimental/mdspan>
#include <vector>

#include "timing.hpp"

namespace dl = dimlit;
namespace md = std::experimental;

namespace {
constexpr long height = 32;
constexpr long width = 32;
constexpr long channels = 4;

// A macro, since a function for each element would be most of a raw pointer's time.
#define SUM_OF(...)                                              \
  [&] {                                                          \
    long sum = 0;                                                \
    for (long h = 0; h != height; ++h) {                         \
      for (long w = 0; w != width; ++w) {                        \
        for (long c = 0; c != channels; ++c) sum += __VA_ARGS__; \
      }                                                          \
    }                                                            \
    return sum;                                                  \
  }

/// Prints how many times as long as `raw` a sum takes, from the best round of each.
void row(const char* name, auto sum, auto raw) {
  if (sum() != raw()) std::abort();
  auto ours = [&](std::size_t /*call*/) { keep(sum()); };
  auto theirs = [&](std::size_t /*call*/) { keep(raw()); };
  double our_best = 1e18;
  double their_best = 1e18;
  for (int round = 0; round != 51; ++round) {
    our_best = std::min(our_best, nanoseconds_per_call(1, ours));
    their_best = std::min(their_best, nanoseconds_per_call(10, theirs));
  }
  std::printf("%s\t%.1f\n", name, our_best / their_best);
}
}  // namespace

int main() {
  using dl::at;
  std::vector<int> cells(height * width * channels);
  for (std::size_t i = 0; i != cells.size(); ++i) cells[i] = static_cast<int>(i);
  const int* const data = cells.data();
  const std::array<long, 3> extents{height, width, channels};
  const std::array<long, 3> strides{width * channels, channels, 1};
  const auto [rows, columns, depth] = extents;
  const auto raw = [data, columns = columns, depth = depth] { return SUM_OF(data[(h * columns + w) * depth + c])(); };

  using md_extents = md::dextents<long, 3>;
  const md::mdspan<const int, md_extents> md_packed{data, md_extents{extents}};
  const md::mdspan<const int, md_extents, md::layout_stride> md_strided{data, {md_extents{extents}, strides}};
  row("mdspan, packed", SUM_OF(md_packed(h, w, c)), raw);
  row("mdspan, strided", SUM_OF(md_strided(h, w, c)), raw);

  const dl::view v{data, dl::shape<"H, W, C">{rows, columns, depth}};
  const dl::strided_view<const int, dl::shape<"H, W, C">> strided = v;
  const dl::view narrow{data, dl::shape<"H, W, C", int>{rows, columns, depth}};
  row("`v(h, w, c)`", SUM_OF(v(h, w, c)), raw);
  row("the same, strided", SUM_OF(strided(h, w, c)), raw);
  row("`v(at<\"C\">(c), ...)`", SUM_OF(v(at<"C">(c), at<"H">(h), at<"W">(w))), raw);
  const auto each_index = [&] {
    long sum = 0;
    dl::for_each_index(v.shape(), [&](auto i) { sum += v(i); });
    return sum;
  };
  row("`v(i)` in `for_each_index`", each_index, raw);
  row("`v[h][w][c]`", SUM_OF(v[h][w][c]), raw);
  row("the same, strided", SUM_OF(strided[h][w][c]), raw);
  row("the same, with `int` indices", SUM_OF(narrow[h][w][c]), raw);
  row("`v[at<\"C\">(c)][h][w]`", SUM_OF(v[at<"C">(c)][h][w]), raw);
  row("`pick(v, h, w)[c]`", SUM_OF(dl::pick(v, h, w)[c]), raw);

  dl::array<int, dl::shape<"H=32, W=32, C=4">> owned{};
  dl::copy(v, owned);
  row("`(h, w, c)` of an array", SUM_OF(owned(h, w, c)), raw);
  row("`[h][w][c]` of an array", SUM_OF(owned[h][w][c]), raw);

  const dl::view swizzled{data, dl::swizzle<3, 2, 3>(owned.mapping())};
  const dl::view nested{data, dl::mapping<"(H=(4, 8), W=32, C=4):((4, 512), 16, 1)">{}};
  const auto masked = dl::round_up<"W=5">(v);
  const dl::dyn_view untyped{v};
  row("`(h, w, c)`, swizzled", SUM_OF(swizzled(h, w, c)), raw);
  row("`(h, w, c)`, nested", SUM_OF(nested(h, w, c)), raw);
  row("`(h, w, c)`, masked", SUM_OF(masked(h, w, c)), raw);
  row("`(h, w, c)` of a `dyn_view`", SUM_OF(untyped(h, w, c)), raw);
}
