#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/lanes_sharing.hpp>
#include <dimlit/distributions/partition.hpp>
#include <dimlit/mappings/algebra/bank_conflicts.hpp>

// What a distribution's threads do in a tile of memory. Each makes one access for each run of its values' last
// dimension, as wide as `vector_width` allows.
namespace dimlit::detail {
inline constexpr int sector_bytes = 32;

/// An element's size, as a rule's argument.
template <class T>
using element_bits_of = fixed_number<static_cast<std::int64_t>(elements<T>::bits)>;

/// The most elements that one access can move.
template <class Number>
constexpr access_width widest_access(rule_context<Number>& context, const input_number& element_bits) noexcept {
  const std::int64_t bits = element_bits.given.value;
  if (bits > 8 * max_access_bytes) return read_width(context, {bits / 8}, {1});
  return {bits, is_power_of_two(bits) ? 8 * max_access_bytes / bits : 1};
}

template <class Number>
class tile_accesses {
 public:
  /// `modes` are those of a mapping, and all known.
  constexpr tile_accesses(const mode_list<Number>& modes, const factor_table& table, access_width widest) noexcept
      : list_(modes.context), width_{widest.element_bits, 1} {
    rule_context<Number>& context = modes.context;
    const tile_axes axes{context, *modes.names, table};
    for (std::size_t axis = 0; axis != table.tile.rank && !context.failed(); ++axis) {
      const shape_ref tile = table.tile.ref();
      static_cast<void>(divide_exactly(context, context.at(*modes.names, axes.at[axis]), context.at(tile, axis)));
    }
    if (context.failed() || modes.is_empty().is(1)) {
      list_.push_plain(0, 0);
      return;
    }
    list_.origin = modes.origin;
    list_.swizzle = modes.swizzle;
    push_holder(modes, coalesced_factors(table), axes, the_thread);
    for (std::size_t holder = table.holders.rank - 1; holder != the_thread; --holder)
      push_holder(modes, table, axes, holder);
    for (std::size_t axis = 0; axis != modes.rank && !context.failed(); ++axis) push_repeats(modes, table, axis);
    if (!context.failed()) find_vector(table.holders.rank == 1 ? 1 : widest.vector);
  }

  [[nodiscard]] constexpr access_width width() const noexcept { return width_; }

  /// See `count_conflicts`. The swizzle must keep the vectors whole.
  [[nodiscard]] constexpr int conflicts(const xor_swizzle& swizzle, const bank_service& service, int enough = max_lanes,
                                        std::int64_t sample = INT64_MAX) const noexcept {
    return list_.context.failed() ? 0 : count_conflicts(list_, swizzle, service, enough, sample);
  }

  /// A warp touches as many sectors as it would need passes of one bank that is a sector wide.
  [[nodiscard]] constexpr int sectors() const noexcept {
    if (list_.context.failed() || list_.axes[0].size.is(0)) return 0;
    return 1 + conflicts(list_.swizzle, bank_service{width_, {1, sector_bytes}, warp_size});
  }

 private:
  constexpr void push_holder(const mode_list<Number>& modes, const factor_table& table, const tile_axes& axes,
                             std::size_t holder) noexcept {
    for (const tile_factor* after = table.end(); after != table.begin(); --after) {
      const tile_factor& next = after[-1];
      if (next.holder != holder || next.extent == 1) continue;
      next.axis == copies ? list_.push(next.extent, 0)
                          : extend_by_steps(list_, modes, axes.at[next.axis], next.step, next.extent);
    }
    list_.coalesce();
    list_.close();
  }

  constexpr void push_repeats(const mode_list<Number>& modes, const factor_table& table, std::size_t axis) noexcept {
    const std::size_t twin = table.tile.find(modes.names->name(axis));
    const std::int64_t step = twin == not_found ? 1 : table.tile.extents[twin];
    if (modes.axes[axis].size.is(step)) return;
    mode_list<Number> repeats{modes.context};
    push_steps<Number>(repeats, modes, axis, step, modes.axes[axis].size.value() / step, 0);
    repeats.close();
    if (!modes.context.failed()) list_.push_axis(repeats, 0);
  }

  /// Makes the first mode of the last value, which is the second dimension, count vectors.
  constexpr void find_vector(std::int64_t most) noexcept {
    if (list_.rank < 2) return;
    mode_span<Number>& values = list_.axes[1];
    mode_of<Number>& run = list_.modes[values.first];
    std::int64_t vector = run.stride.is(1) ? power_of_two_in(run.extent.value(), most) : 1;
    vector = power_of_two_in(list_.origin.value(), vector);
    for (const mode_of<Number>& next : list_) {
      if (&next != &run && !next.extent.is(1)) vector = power_of_two_in(next.stride.value(), vector);
    }
    const auto resize = [&, elements = run, size = values.size.value()](std::int64_t length) {
      run = {elements.extent.value() / length, elements.stride.value() * length};
      values.size = size / length;
    };
    for (;; vector /= 2) {
      if (vector * width_.element_bits < 8) vector = 1;
      resize(vector);
      short_list<Number> distinct{list_.context};
      push_distinct(distinct, list_, larger(list_.swizzle.period(), std::int64_t{8} * sector_bytes), warp_size);
      if (!is_countable(distinct) || vector == 1 || broken_vector(distinct, vector) == dynamic) break;
    }
    width_.vector = vector;
  }

  short_list<Number> list_;  ///< The thread, the values from the last, and the repeats.
  access_width width_;
};
}  // namespace dimlit::detail
