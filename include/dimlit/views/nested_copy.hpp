#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/indexing/indexing.hpp>
#include <dimlit/mappings/modes/modes.hpp>
#include <dimlit/views/strided_copy.hpp>

namespace dimlit::detail {
/// Copies between any two mappings whose blocks divide one another. Each dimension is cut wherever either side has a
/// mode, which gives plain loops. One that ends inside a block takes several sets of loops.
template <std::size_t Modes, likely_extents Likely>
class nested_copy {
 public:
  /// `order` gives the axis of `to` for each of `from`'s. The mappings must not be empty.
  constexpr nested_copy(const mapping_ref& from, const mapping_ref& to, const std::uint8_t* order) noexcept
      : is_possible_(!from.swizzle.is_on() && !to.swizzle.is_on()) {
    for (const mode* source = from.modes; source != from.modes + from.mode_count && is_possible_; ++source) {
      const mode* target = to.modes;
      while (target->axis != order[source->axis]) ++target;
      cut(source, target, from.extents[source->axis]);
      while (!source->is_last) ++source;
    }
  }

  [[nodiscard]] constexpr bool is_possible() const noexcept { return is_possible_; }

  template <class From, class To>
  // NOLINTNEXTLINE(misc-no-recursion): once for each dimension
  constexpr void run(const From* from, To* to, std::size_t first = 0, std::size_t used = 0) {
    if (first == count_) {
      copy_loop loops[Modes + 2];
      for (std::size_t i = 0; i != used; ++i) loops[i] = chosen_[i];
      return strided_copy<Likely>(from, to, loops, used);
    }
    std::size_t end = first + 1;
    while (end != count_ && levels_[end].unit != 1) ++end;
    std::int64_t rest = levels_[first].size;
    for (std::size_t top = end; rest != 0; --top) {
      const level& outer = levels_[top - 1];
      const auto steps = static_cast<std::ptrdiff_t>(rest / outer.unit);
      rest %= outer.unit;
      if (steps == 0) continue;
      for (std::size_t i = first; i != top; ++i) chosen_[used + i - first] = levels_[i].loop;
      chosen_[used + top - 1 - first].extent = steps;
      run(from, to, end, used + top - first);
      if (rest == 0) break;
      from += steps * outer.loop.from;
      to += steps * outer.loop.to;
    }
  }

 private:
  struct level {
    copy_loop loop;
    std::int64_t unit;  ///< It is 1 only for a dimension's first.
    std::int64_t size;  ///< Of its dimension.
  };

  /// Walks through the modes of one dimension on both sides.
  constexpr void cut(const mode* source, const mode* target, std::int64_t size) noexcept {
    mode from = *source;
    mode to = *target;
    for (std::int64_t unit = 1; unit < size;) {
      while (from.extent == 1 && !from.is_last) from = *++source;
      while (to.extent == 1 && !to.is_last) to = *++target;
      const std::int64_t left = divide_up(size, unit);
      const std::int64_t source_steps = from.is_last ? left : from.extent;
      const std::int64_t target_steps = to.is_last ? left : to.extent;
      const std::int64_t steps = smaller(smaller(source_steps, target_steps), left);
      levels_[count_++] = {{static_cast<std::ptrdiff_t>(steps), static_cast<std::ptrdiff_t>(from.stride),
                            static_cast<std::ptrdiff_t>(to.stride)},
                           unit,
                           size};
      if (steps == left) return;
      for (mode* side : {&from, &to}) {
        is_possible_ = is_possible_ && (side->is_last || side->extent % steps == 0);
        side->extent /= steps;
        side->stride = saturating_multiply(side->stride, steps);
      }
      if (!is_possible_) return;
      unit *= steps;
    }
  }

  level levels_[Modes + 1]{};
  copy_loop chosen_[Modes + 1];
  std::size_t count_ = 0;
  bool is_possible_;
};
}  // namespace dimlit::detail
