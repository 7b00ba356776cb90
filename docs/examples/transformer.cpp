// Proves a transformer's shapes for every batch, length and cache, and has the compiler write out its table.
#include "transformer.hpp"

#include <cstdio>
#include <dimlit/symbolic.hpp>

namespace {
namespace dl = dimlit;
using dl::at;

using Tokens = dl::symbolic<"B=batch, S=seq">;
using Cache = dl::symbolic<"B=batch, G=8, T=past, D=128 where past >= 0">;
using Mask = dl::symbolic<"B=batch, S=seq, T=past + seq where past >= 0">;

/// Any values will do, since the proof is in the types.
constexpr auto run(auto visit) {
  return transformer::layer(Tokens{at<"batch">(2), at<"seq">(5)}, Cache{at<"batch">(2), at<"past">(16)},
                            Mask{at<"batch">(2), at<"seq">(5), at<"past">(16)}, visit);
}

struct summary {
  char table[600]{};
  std::size_t size = 0;
  dl::expr largest;

  constexpr void operator()(const char* name, const auto& activation) {
    using S = std::remove_cvref_t<decltype(activation)>;
    for (const char c : dl::message(name, "  ", dl::text<S>, "\n")) table[size++] = c;
    largest = (dl::max)(largest, dl::dyn_symbolic{activation}.size());
  }
};

// It compiles, so every pair of extents agrees, and the result has no condition: the layer is right for all sizes.
using Logits = decltype(run([](const auto&...) {}));
static_assert(std::is_same_v<Logits, dl::symbolic<"B=batch, V=32000">> && Logits::conditions().empty());

constexpr summary found = [] {
  summary all;
  run([&](const char* name, const auto& activation) { all(name, activation); });
  return all;
}();
constexpr auto largest = dl::message("largest   ", found.largest, " elements\n");
}  // namespace

int main() { return std::printf("%s%s", found.table, largest.c_str()) < 0 ? 1 : 0; }
