#pragma once
#include <algorithm>
#include <cstdint>
#include <dimlit/algebra.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

// The laws of the algebra, on plain lists of offsets. Nothing here knows of modes.
namespace laws {
namespace dl = dimlit;
using numbers = std::vector<std::int64_t>;

inline numbers offsets_of(const auto& mapping) {
  numbers all(static_cast<std::size_t>(mapping.size()));
  for (std::size_t i = 0; i != all.size(); ++i) all[i] = static_cast<std::int64_t>(mapping.flat(i));
  return all;
}

inline numbers extents_of(const dl::dyn_mapping& mapping) {
  const dl::dyn_shape& shape = mapping.shape();
  return {shape.extents().begin(), shape.extents().end()};
}

inline std::int64_t element(const numbers& list, std::int64_t i) { return list.at(static_cast<std::size_t>(i)); }

/// 0, step, 2 * step, ...
inline numbers steps(std::int64_t count, std::int64_t step = 1) {
  numbers all;
  for (std::int64_t i = 0; i != count; ++i) all.push_back(i * step);
  return all;
}

/// Every sum of one number from each list, the first list fastest.
inline numbers sums(const std::vector<numbers>& lists) {
  numbers all{0};
  for (const numbers& list : lists) {
    numbers longer;
    for (const std::int64_t outer : list) {
      for (const std::int64_t inner : all) longer.push_back(inner + outer);
    }
    all = longer;
  }
  return all;
}

/// CuTe's `Swizzle<bits, base, shift>`, a bit at a time.
struct swizzle {
  std::int64_t bits = 0;
  std::int64_t base = 0;
  std::int64_t shift = 0;

  std::int64_t operator()(std::int64_t offset) const {
    for (std::int64_t low = base; low != base + bits; ++low) {
      offset ^= (offset >> (shift < 0 ? low : low + shift) & 1) << (shift < 0 ? low - shift : low);
    }
    return offset;
  }
};

/// Nothing if an index is out of range.
inline std::optional<numbers> looked_up(const numbers& table, numbers indices) {
  for (std::int64_t& index : indices) {
    if (index < 0 || index >= std::ssize(table)) return std::nullopt;
    index = element(table, index);
  }
  return indices;
}

/// The offsets along each dimension.
inline std::vector<numbers> axes_of(const numbers& offsets, const numbers& extents) {
  std::vector<numbers> axes;
  std::int64_t weight = 1;
  for (const std::int64_t extent : extents) {
    axes.push_back(looked_up(offsets, steps(extent, weight)).value_or(numbers{}));
    weight *= extent;
  }
  return axes;
}

/// Lays copies of a tile at the lowest free offset until there are `copies`, and all below `size` is covered.
inline std::optional<numbers> tiling(const numbers& tile, std::int64_t size, std::int64_t copies = 0) {
  const std::set<std::int64_t> distinct(tile.begin(), tile.end());
  if (distinct.empty() || *distinct.begin() < 0) return std::nullopt;
  std::set<std::int64_t> covered;
  numbers starts;
  for (std::int64_t start = 0; start < size || std::ssize(starts) < copies; ++start) {
    if (covered.contains(start)) continue;
    for (const std::int64_t offset : distinct) {
      if (!covered.insert(start + offset).second) return std::nullopt;
    }
    starts.push_back(start);
  }
  return starts;
}

/// Whether some modes give these offsets along one dimension, trying every size of block.
inline bool has_modes(const numbers& offsets) {  // NOLINT(misc-no-recursion): once for each mode
  const std::int64_t size = std::ssize(offsets);
  for (std::int64_t block = 2; block <= size; ++block) {
    numbers outer;
    for (std::int64_t i = 0; i < size; i += block) outer.push_back(element(offsets, i));
    numbers rebuilt = sums({steps(block, offsets[1]), outer});
    rebuilt.resize(offsets.size());
    if (rebuilt == offsets && has_modes(outer)) return true;
  }
  return size == 0 || (size == 1 && offsets[0] == 0);
}

inline bool is_a_mapping(const numbers& offsets, const numbers& extents) {
  const std::vector<numbers> axes = axes_of(offsets, extents);
  return sums(axes) == offsets && std::ranges::all_of(axes, has_modes);
}

struct call {
  std::string operation;
  dl::dyn_mapping a;
  std::vector<dl::dyn_mapping> b;  ///< One or two.
  bool by_axis = false;
  std::int64_t size = 0;  ///< For `complement`.

  [[nodiscard]] dl::result<dl::dyn_mapping> run() const {
    if (operation == "coalesce") return dl::try_coalesce(a);
    if (operation == "complement") return dl::try_complement(a, size);
    if (operation == "right_inverse") return dl::try_right_inverse(a);
    if (operation == "left_inverse") return dl::try_left_inverse(a);
    if (!by_axis) return run_with(b[0]);
    const auto tilers = b.size() == 1 ? dl::try_by_axis(b[0]) : dl::try_by_axis(b[0], b[1]);
    return tilers.and_then([&](const auto& each) { return run_with(each); });
  }

  /// The flat offsets that a composition or a division must have; nothing if it would leave `a`.
  [[nodiscard]] std::optional<numbers> expected() const {
    const auto is_empty = [](const dl::dyn_mapping& each) { return each.size() == 0; };
    if (operation == "compose" && std::ranges::any_of(b, is_empty)) return numbers{};
    const numbers extents = by_axis ? extents_of(a) : numbers{a.size()};
    std::vector<numbers> tiles;
    std::vector<numbers> rests;
    std::vector<numbers> in_turn;
    std::int64_t weight = 1;
    for (std::size_t axis = 0; axis != extents.size(); weight *= extents[axis++]) {
      const numbers all = steps(extents[axis], weight);
      const numbers tile = axis < b.size() ? offsets_of(b[axis]) : numbers{0};
      const auto starts = operation == "compose" ? numbers{0} : tiling(tile, extents[axis]);
      if (!starts || !looked_up(all, sums({tile, *starts}))) return std::nullopt;
      in_turn.push_back(tiles.emplace_back(looked_up(all, tile).value_or(numbers{})));
      in_turn.push_back(rests.emplace_back(looked_up(all, *starts).value_or(numbers{})));
    }
    tiles.insert(tiles.end(), rests.begin(), rests.end());
    return looked_up(offsets_of(a), sums(operation == "logical_divide" ? in_turn : tiles));
  }

  [[nodiscard]] bool is_obeyed_by(const dl::dyn_mapping& answer) const {
    const numbers r = offsets_of(answer);
    const numbers offsets = offsets_of(a);
    if (operation == "coalesce") return r == offsets;
    if (operation == "right_inverse") return looked_up(offsets, r) == steps(std::ssize(r));
    if (operation == "left_inverse") {
      const auto indices = looked_up(r, offsets);
      return indices && looked_up(offsets, *indices) == offsets;
    }
    if (operation == "complement") return is_complement(offsets, r);
    if (operation.ends_with("product")) return is_product(answer);
    return r == expected();
  }

 private:
  [[nodiscard]] dl::result<dl::dyn_mapping> run_with(const auto& tiler) const {
    if (operation == "compose") return dl::try_compose(a, tiler);
    if (operation == "logical_divide") return dl::try_logical_divide(a, tiler);
    if (operation == "zipped_divide") return dl::try_zipped_divide(a, tiler);
    if (operation == "tiled_divide") return dl::try_tiled_divide(a, tiler);
    if (operation == "flat_divide") return dl::try_flat_divide(a, tiler);
    if (operation == "logical_product") return dl::try_logical_product(a, tiler);
    if (operation == "blocked_product") return dl::try_blocked_product(a, tiler);
    return dl::try_raked_product(a, tiler);
  }

  [[nodiscard]] bool is_complement(const numbers& offsets, const numbers& r) const {
    const std::set<std::int64_t> distinct(offsets.begin(), offsets.end());
    numbers all = sums({{distinct.begin(), distinct.end()}, r});
    std::ranges::sort(all);
    return std::ranges::is_sorted(r) && std::ranges::adjacent_find(all) == all.end() &&
           std::ranges::includes(all, steps(size));
  }

  /// Copies of `a` must start where a tiling puts them. Where there is none, they must at least not overlap.
  [[nodiscard]] static bool are_copies(const numbers& block, const numbers& order, const numbers& starts) {
    if (order.empty() || starts.size() != order.size()) return starts.size() == order.size();
    if (const auto places = tiling(block, std::ranges::max(block) + 1, std::ranges::max(order) + 1)) {
      return starts == looked_up(*places, order);
    }
    const auto count = [](const numbers& list) { return std::set(list.begin(), list.end()).size(); };
    return count(sums({block, starts})) == count(block) * count(order);
  }

  [[nodiscard]] bool is_product(const dl::dyn_mapping& answer) const {
    if (a.size() == 0 || std::ranges::any_of(b, [](const auto& each) { return each.size() == 0; })) {
      return answer.size() == 0;
    }
    const bool is_zipped = by_axis || operation != "logical_product";
    const numbers block_extents = is_zipped ? extents_of(a) : numbers{a.size()};
    numbers grid = by_axis || !is_zipped ? numbers{} : extents_of(b[0]);
    for (std::size_t i = 0; (by_axis || !is_zipped) && i != b.size(); ++i) grid.push_back(b[i].size());
    // Take the answer apart into the dimensions of a block and those of the grid.
    numbers extents;
    const std::size_t first = operation == "raked_product" ? 1 : 0;
    for (std::size_t axis = 0; axis != std::max(block_extents.size(), grid.size()); ++axis) {
      extents.push_back(axis < block_extents.size() ? block_extents[axis] : 1);
      extents.insert(extents.end() - static_cast<std::ptrdiff_t>(first), axis < grid.size() ? grid[axis] : 1);
    }
    const std::vector<numbers> axes = axes_of(offsets_of(answer), extents);
    std::vector<numbers> block;
    std::vector<numbers> starts;
    for (std::size_t i = 0; i != axes.size(); ++i) (i % 2 == first ? block : starts).push_back(axes[i]);
    if (sums(axes) != offsets_of(answer) || sums(block) != offsets_of(a)) return false;
    if (!by_axis) return are_copies(offsets_of(a), offsets_of(b[0]), sums(starts));
    bool all = true;
    for (std::size_t i = 0; i != b.size(); ++i) all = all && are_copies(block[i], offsets_of(b[i]), starts[i]);
    return all;
  }
};

inline const std::vector<std::string> operations = {
    "compose",     "coalesce",        "complement",      "logical_divide", "zipped_divide", "tiled_divide",
    "flat_divide", "logical_product", "blocked_product", "raked_product",  "right_inverse", "left_inverse"};
}  // namespace laws
