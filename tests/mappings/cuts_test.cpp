// Seeded chains of cuts and merges of run-time mappings and views, against tables of offsets.
#include <map>
#include <numeric>
#include <support/counter.hpp>
#include <support/testing.hpp>

#include "drawn_mapping.hpp"

namespace {
using laws::numbers;
using counted_view = dl::dyn_view<dl::through<counter>>;

/// The oracle: each element's offset, with the first dimension fastest.
struct table {
  numbers extents;
  numbers offsets;

  /// For each dimension, how far along `offsets` each of its indices is.
  [[nodiscard]] std::vector<numbers> places() const { return laws::axes_of(laws::steps(std::ssize(offsets)), extents); }

  [[nodiscard]] table gathered(const std::vector<numbers>& axes) const {
    table out{{}, laws::looked_up(offsets, laws::sums(axes)).value_or(numbers{})};
    for (const numbers& axis : axes) out.extents.push_back(std::ssize(axis));
    return out;
  }

  /// Keeps these indices of the first dimension.
  [[nodiscard]] table taken(std::int64_t first, std::int64_t stop, std::int64_t step) const {
    std::vector<numbers> axes = places();
    numbers kept;
    for (std::int64_t i = first; step > 0 ? i < std::min(stop, extents[0]) : i > stop; i += step) {
      kept.push_back(laws::element(axes[0], i));
    }
    axes[0] = kept;
    return gathered(axes);
  }

  [[nodiscard]] table transposed() const {
    std::vector<numbers> axes = places();
    std::ranges::reverse(axes);
    return gathered(axes);
  }

  /// In row-major order, which is the transpose's.
  [[nodiscard]] table reshaped(const numbers& sizes) const {
    return table{{sizes.rbegin(), sizes.rend()}, transposed().offsets}.transposed();
  }
};

struct chain {
  dl::dyn_mapping mapping;
  counted_view view;
  table expected;

  /// Makes the call on the mapping and on the view. Returns false if neither can be had without a copy.
  bool follow(auto call, const table& next) {
    const dl::result<dl::dyn_mapping> bare = call(mapping);
    const dl::result<counted_view> viewed = call(view);
    CAPTURE(mapping, bare);
    REQUIRE(bare.has_value() == viewed.has_value());
    if (!bare) {
      REQUIRE((bare.error().code() == dl::errc::needs_copy || bare.error().code() == dl::errc::not_divisible));
      return false;
    }
    *this = {*bare, *viewed, next};
    REQUIRE((laws::extents_of(mapping) == next.extents && view.shape() == mapping.shape()));
    REQUIRE(laws::offsets_of(mapping) == next.offsets);
    numbers seen = laws::offsets_of(view.mapping());
    for (std::int64_t& offset : seen) offset = view.data()[offset];
    REQUIRE(seen == next.offsets);
    REQUIRE(dl::parse_mapping(dl::to_string(mapping)) == mapping);
    return true;
  }

  bool extend(std::int64_t operation, mapping_drawer& drawer) {
    const std::int64_t rows = expected.extents[0];
    const std::int64_t row = drawer.between(0, rows - 1);
    const auto named = [](const auto& x) { return dl::with_names(x, std::string{"ABCDEFGH"}.substr(0, x.rank())); };
    switch (operation) {
      case 0:
        return follow([](const auto& x) { return dl::try_transpose(x); }, expected.transposed());
      case 1: {
        const std::int64_t stop = drawer.between(0, rows);
        const std::int64_t step = (stop < row ? -1 : 1) * drawer.between(1, 2);
        return follow([&](const auto& x) { return dl::try_slice(x, 0, row, stop, step); },
                      expected.taken(row, stop, step));
      }
      case 2:
        return follow([&](const auto& x) { return dl::try_tile<"A=2">(named(x), row / 2); },
                      expected.taken(row / 2 * 2, row / 2 * 2 + 2, 1));
      case 3:
        return follow([&](const auto& x) { return dl::try_partition<"A=2">(named(x), row % 2); },
                      expected.taken(row % 2, rows, 2));
      case 4: {
        table next = expected.taken(row, row + 1, 1);
        next.extents.erase(next.extents.begin());
        return follow([&](const auto& x) { return dl::result{x[row]}; }, next);
      }
      default: {
        const std::int64_t size = std::ssize(expected.offsets);
        const std::int64_t first = std::gcd(size, drawer.between(1, 12));
        const numbers sizes{first, size / first};
        return follow([&](const auto& x) { return dl::try_reshape(dl::nested, x, sizes); }, expected.reshaped(sizes));
      }
    }
  }
};
}  // namespace

TEST_CASE("cuts and merges of any mapping, and of a view of it, give the offsets of a table") {
  mapping_drawer drawer{7};
  std::map<std::int64_t, int> successes;
  for (int round = 0; round != rounds(3000); ++round) {
    const drawn_mapping drawn = drawer.draw(4, round % 2 == 0);
    const dl::dyn_mapping m = dl::parse_mapping(drawn.text);
    chain state{m, counted_view{counter{}, m}, {laws::extents_of(m), drawn.offsets}};
    for (int step = 0; step != 4 && state.mapping.rank() != 0 && state.mapping.size() != 0; ++step) {
      const std::int64_t operation = drawer.between(0, 5);
      CAPTURE(drawn.text, operation);
      successes[operation] += state.extend(operation, drawer) ? 1 : 0;
    }
  }
  for (std::int64_t operation = 0; operation != 6; ++operation) CHECK(successes[operation] > rounds(400));
}
