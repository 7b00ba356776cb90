#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/lanes_sharing.hpp>

namespace dimlit {
/// How far data must travel between two distributions, from the least to the most.
enum class movement : std::uint8_t { none, in_thread, in_warp, in_block };

namespace detail {
/// Compares who holds each element of the least tile that two distributions both cover.
class move_finder {
 public:
  /// Where threads are not cut into powers of two, every element is tried, so there is a limit.
  static constexpr std::int64_t max_tried = 2048;

  movement furthest = movement::none;

  /// An element that must move that far, in the order of `to`'s tile, and the threads that hold it.
  std::int64_t element[max_distribution_rank]{};
  std::int64_t source = 0;
  std::int64_t target = 0;

  constexpr move_finder(auto& context, const factor_table& from, const factor_table& to) noexcept
      : from_(coalesced_factors(from)), to_(coalesced_factors(to)) {
    const std::size_t rank = to.tile.rank;
    bool is_alike = from.tile.rank == rank;
    for (std::size_t axis = 0; axis != rank && is_alike; ++axis) {
      const std::size_t twin = to.tile.find(from.tile.name(axis));
      is_alike = twin != not_found;
      if (!is_alike) break;
      axis_in_to_[axis] = twin;
      sizes_[twin] = from.tile.extents[axis] / greatest_common_divisor(from.tile.extents[axis], to.tile.extents[twin]) *
                     to.tile.extents[twin];
    }
    if (!is_alike) {
      context.fail(errc::name_mismatch) << "the tiles " << from.tile.ref() << " and " << to.tile.ref()
                                        << " have other names; rename one";
      return;
    }
    for (tile_factor& next : from_.factors) next.axis = next.axis == copies ? copies : axis_in_to_[next.axis];
    sizes_[rank] = to.holders.size() / to.tile.size();
    if (is_binary(from_) && is_binary(to_)) {
      try_each_bit();
    } else {
      try_all(context);
    }
    if (furthest == movement::none && !has_same_registers()) furthest = movement::in_thread;
  }

 private:
  using point = std::int64_t[max_distribution_rank + 1];  ///< An element, and which of its copies under `to`.

  /// Then each bit of an owner's number is one bit of an index, and what holds for each bit holds for all.
  static constexpr bool is_binary(const factor_table& table) noexcept {
    bool all = true;
    for (const tile_factor& next : table)
      all = all && (next.holder != the_thread || is_power_of_two(next.extent * next.step));
    return all;
  }

  constexpr void try_each_bit() noexcept {
    for (std::size_t axis = 0; axis <= to_.tile.rank; ++axis) {
      point at{};
      for (at[axis] = 1; at[axis] < sizes_[axis]; at[axis] *= 2) try_point(at);
    }
  }

  constexpr void try_all(auto& context) noexcept {
    std::int64_t count = 1;
    for (std::size_t axis = 0; axis <= to_.tile.rank; ++axis) count = saturating_multiply(count, sizes_[axis]);
    if (count > max_tried) {
      context.fail(errc::limit_exceeded) << "threads that are not cut into powers of two are compared on each of "
                                         << count << " elements; the limit is " << max_tried;
    }
    for (std::int64_t i = 0; i != count && !context.failed() && furthest != movement::in_block; ++i) {
      point at{};
      std::int64_t rest = i;
      for (std::size_t axis = 0; axis <= to_.tile.rank; ++axis) at[axis] = take_digit(rest, sizes_[axis]);
      try_point(at);
    }
  }

  static constexpr std::int64_t owner(const factor_table& table, const point& at, std::int64_t copy) noexcept {
    std::int64_t thread = 0;
    for (const tile_factor* next = table.factors; next != table.end() && next->holder == the_thread; ++next) {
      thread += next->weight *
                (next->axis == copies ? take_digit(copy, next->extent) : at[next->axis] / next->step % next->extent);
    }
    return thread;
  }

  constexpr void try_point(const point& at) noexcept {
    const std::int64_t wanting = owner(to_, at, at[to_.tile.rank]);
    std::int64_t nearest = 0;
    movement least = movement::in_block;
    for (std::int64_t copy = from_.holders.size() / from_.tile.size(); copy != 0; --copy) {
      const std::int64_t holding = owner(from_, at, copy - 1);
      if (holding == wanting) return;
      const movement needed = holding / warp_size == wanting / warp_size ? movement::in_warp : movement::in_block;
      if (needed <= least) nearest = holding;
      least = smaller(least, needed);
    }
    if (least <= furthest) return;
    furthest = least;
    source = nearest;
    target = wanting;
    for (std::size_t axis = 0; axis != to_.tile.rank; ++axis) element[axis] = at[axis];
  }

  /// The place in a fragment of the element whose other indices are 0. Places add up over the dimensions.
  [[nodiscard]] constexpr std::int64_t register_of(const factor_table& table, bool is_from, std::size_t axis,
                                                   std::int64_t index) const noexcept {
    const auto tile_along = [&](std::size_t along) {
      return table.tile.extents[is_from ? table.tile.find(to_.tile.name(along)) : along];
    };
    std::int64_t place = index / tile_along(axis) * table.values().known_product();
    for (std::size_t later = axis + 1; later != to_.tile.rank; ++later) place *= sizes_[later] / tile_along(later);
    for (const tile_factor& next : table) {
      if (next.holder != the_thread && next.axis == axis)
        place += next.digit_of_index(index) * table.weight_among_values(next);
    }
    return place;
  }

  [[nodiscard]] constexpr bool has_same_registers() const noexcept {
    for (std::size_t axis = 0; axis != to_.tile.rank; ++axis) {
      for (std::int64_t index = 1; index < sizes_[axis]; ++index) {
        if (register_of(from_, true, axis, index) != register_of(to_, false, axis, index)) return false;
      }
    }
    return true;
  }

  factor_table from_;  ///< With the axes of `to_` in its factors.
  factor_table to_;
  std::size_t axis_in_to_[max_distribution_rank]{};
  point sizes_{};
};

struct moves_between_rule : asks_distribution<movement> {
  static constexpr const char* name = "moves_between";

  static constexpr movement apply(auto& context, const factor_table& from, const factor_table& to) noexcept {
    return move_finder{context, from, to}.furthest;
  }
};
}  // namespace detail

/// How far data that is held as `from` says must travel to be held as `to` says.
template <detail::any_operand From, detail::any_operand To>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto moves_between(DIMLIT_DETAIL_IN(From) from,
                                                                DIMLIT_DETAIL_IN(To) to) noexcept {
  return detail::run<detail::moves_between_rule>({}, from, to);
}
}  // namespace dimlit
