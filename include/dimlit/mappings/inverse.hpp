#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/mappings/modes.hpp>
#include <dimlit/syntax/phrases.hpp>
#include <utility>

namespace dimlit::detail {
/// With strides that interleave, finding an index is a knapsack problem, so the search has a limit.
inline constexpr int max_search_steps = 1 << 20;

enum class search : std::uint8_t { found, absent, given_up };

/// How `index_at` fails; see errors/failure.hpp.
template <class Shape>
struct search_failure {
  static constexpr int checks = 1;

  static constexpr error explain(const Shape& shape) noexcept { return about(access::ref(shape)); }
  static constexpr error explain_types(int /*check*/) noexcept { return about(access::pattern<Shape>()); }

 private:
  static constexpr error about(const shape_ref& shape) noexcept {
    return say<Shape>(error{errc::limit_exceeded})
           << "index_at: the strides of " << shape << " interleave too much to search; the limit in steps is "
           << max_search_steps;
  }
};

/// Finds an index that has a given offset. It tries the largest strides first, which solves a nested layout in one
/// pass; only where strides interleave does it have to back up.
template <std::size_t Modes>
class inverse {
 public:
  constexpr explicit inverse(const mapping_ref& mapping) noexcept : mapping_(mapping) {
    for (std::size_t i = 0; i != Modes; ++i) {
      const mode& next = mapping.modes[i];
      const std::int64_t steps = next.extent != 0 ? next.extent : divide_up(mapping.extents[next.axis], next.unit);
      add({next.stride < 0 ? -next.stride : next.stride, steps, &next});
    }
    for (std::size_t i = count_; i > 1; --i) {
      digits_[i - 2].rest = digits_[i - 1].rest + digits_[i - 1].stride * (digits_[i - 1].steps - 1);
    }
  }

  /// `distance` counts from the lowest offset, and is less than the span.
  [[nodiscard]] constexpr search find(std::int64_t distance, std::int64_t* index) noexcept {
    std::size_t level = 0;
    int steps = 0;
    for (bool descends = true;;) {
      if (level == count_) {
        if (distance == 0 && assemble(index)) return search::found;
      } else {
        digit& here = digits_[level];
        if (descends) {
          here.value = distance / here.stride < here.steps ? distance / here.stride : here.steps - 1;
        } else {
          if (++steps > max_search_steps) return search::given_up;
          distance += here.value-- * here.stride;
          if (distance % common_divisor(level) != 0) here.value = -1;
        }
        if (here.value >= 0 && distance - here.value * here.stride <= here.rest) {
          distance -= here.value * here.stride;
          ++level;
          descends = true;
          continue;
        }
      }
      if (level == 0) return search::absent;
      --level;
      descends = false;
    }
  }

 private:
  struct digit {
    std::int64_t stride;
    std::int64_t steps;
    const mode* source;
    std::int64_t rest = 0;  ///< How far the smaller strides reach.
    std::int64_t value = 0;
    std::int64_t divisor = 0;  ///< Of this stride and the smaller ones, once it is needed.
  };

  constexpr void add(const digit& next) noexcept {
    if (next.stride == 0 || next.steps < 2) return;
    std::size_t place = count_++;
    for (; place > 0 && digits_[place - 1].stride < next.stride; --place) digits_[place] = digits_[place - 1];
    digits_[place] = next;
  }

  /// No other distance can be made of the strides from `level` on.
  constexpr std::int64_t common_divisor(std::size_t level) noexcept {
    std::int64_t& divisor = digits_[level].divisor;
    for (std::size_t i = divisor == 0 ? level : count_; i != count_; ++i) {
      for (std::int64_t other = digits_[i].stride; other != 0;) other = std::exchange(divisor, other) % other;
    }
    return divisor;
  }

  /// False if the digits point into the padding of a block.
  constexpr bool assemble(std::int64_t* index) const noexcept {
    for (std::size_t axis = 0; axis != mapping_.rank; ++axis) index[axis] = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const digit& part = digits_[i];
      const std::size_t axis = part.source->axis;
      index[axis] += part.source->unit * (part.source->stride < 0 ? part.steps - 1 - part.value : part.value);
      if (index[axis] >= mapping_.extents[axis]) return false;
    }
    return true;
  }

  const mapping_ref& mapping_;
  digit digits_[Modes + 1]{};
  std::size_t count_ = 0;
};
}  // namespace dimlit::detail
