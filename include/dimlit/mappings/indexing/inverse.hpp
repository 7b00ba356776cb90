#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/errors/failure.hpp>
#include <dimlit/mappings/modes/modes.hpp>
#include <dimlit/syntax/phrases.hpp>
#include <utility>

// The search behind `index_at` and `is_injective`.
namespace dimlit::detail {
/// With strides that interleave, it is a knapsack problem, so the search has a limit.
inline constexpr int max_search_steps = 1 << 20;

enum class search : std::uint8_t { found, absent, given_up };

/// How a search fails; see errors/failure.hpp.
template <class Shape, bool IsForIndex>
struct search_failure {
  static constexpr int checks = 1;

  static constexpr error explain(const Shape& shape) noexcept { return about(access::ref(shape)); }
  static constexpr error explain_types(int /*check*/) noexcept { return about(access::pattern<Shape>()); }

 private:
  static constexpr error about(const shape_ref& shape) noexcept {
    return say<Shape>(error{errc::limit_exceeded})
           << (IsForIndex ? "index_at" : "is_injective") << ": the strides of " << shape
           << " interleave too much to search; the limit in steps is " << max_search_steps;
  }
};

/// Whether a search found something. It raises if the search gave up.
template <bool IsForIndex, class Shape>
[[nodiscard]] constexpr bool was_found(search outcome, const Shape& shape) {
  if (outcome != search::given_up) return outcome == search::found;
  if constexpr (typed<Shape>) {
    raise_failure<search_failure<Shape, IsForIndex>>(0, shape);
  } else {
    raise_error(search_failure<Shape, IsForIndex>::explain(shape));
  }
}

/// Finds digits whose strides add up to a distance. It tries the largest strides first, which solves a nested layout in
/// one pass; only where strides interleave does it have to back up. Each object serves for one search.
template <std::size_t Modes>
class inverse {
 public:
  constexpr explicit inverse(const mapping_ref& mapping) noexcept : mapping_(mapping) {
    for (std::size_t axis = 0; axis != mapping.rank; ++axis) is_empty_ = is_empty_ || mapping.extents[axis] == 0;
    std::int64_t unit = 1;
    for (std::size_t place = 0; place != mapping.mode_count && !is_empty_; ++place) {
      const mode& next = mapping.modes[place];
      const auto stride = static_cast<std::uint64_t>(next.stride < 0 ? -next.stride : next.stride);
      if (next.extent > 1 && unit < mapping.extents[next.axis]) {
        add({stride, static_cast<std::uint64_t>(next.extent - 1), unit, &next});
      }
      unit = next.is_last ? 1 : unit * next.extent;
    }
  }

  /// An index that has this offset.
  [[nodiscard]] constexpr search find_index(number given, std::int64_t* index) noexcept {
    if (is_empty_ || given.too_large || (mapping_.swizzle.is_on() && given.value < 0)) return search::absent;
    std::int64_t offset = 0;
    if (!checked_add(mapping_.swizzle(given.value), -mapping_.origin, offset)) return search::absent;
    std::int64_t lowest = 0;
    for (std::size_t i = 0; i != count_; ++i) {
      lowest += smaller(digits_[i].source->stride, 0) * static_cast<std::int64_t>(digits_[i].most);
    }
    std::int64_t distance = 0;
    if (!checked_add(offset, -lowest, distance) || distance < 0) return search::absent;
    return find(static_cast<std::uint64_t>(distance), [&] {
      return assemble(index, [](const digit& part) {
        return static_cast<std::int64_t>(part.source->stride < 0 ? part.most - part.value : part.value);
      });
    });
  }

  /// Two indices that share an offset. Their digits' differences run from `-most` to `most`, and add up to 0.
  [[nodiscard]] constexpr search find_collision() noexcept {
    if (has_zero_stride_) return search::found;
    std::uint64_t middle = 0;
    for (std::size_t i = 0; i != count_; ++i) {
      middle += digits_[i].most * digits_[i].stride;
      digits_[i].most *= 2;
    }
    const auto difference = [](const digit& part) {
      const std::uint64_t half = part.most / 2;
      const auto size = static_cast<std::int64_t>(larger(part.value, half) - smaller(part.value, half));
      return (part.value < half) == (part.source->stride < 0) ? size : -size;
    };
    std::int64_t index[Modes + 1]{};
    const search outcome = find(middle, [&] {
      return assemble(index, [&](const digit& part) { return larger(difference(part), 0); }) &&
             assemble(index, [&](const digit& part) { return larger(-difference(part), 0); });
    });
    // The solutions mirror one another, so if the first is that nothing differs, it is the only one.
    bool differs = false;
    for (std::size_t i = 0; i != count_; ++i) differs = differs || digits_[i].value != digits_[i].most / 2;
    return outcome == search::found && !differs ? search::absent : outcome;
  }

 private:
  struct digit {
    std::uint64_t stride;
    std::uint64_t most;
    std::int64_t unit;  ///< What it counts of its dimension's index.
    const mode* source;
    std::uint64_t rest = 0;  ///< How far the smaller strides reach.
    std::uint64_t value = 0;
    std::uint64_t divisor = 0;  ///< Of this stride and the smaller ones, once it is needed.
  };

  constexpr void add(const digit& next) noexcept {
    has_zero_stride_ = has_zero_stride_ || next.stride == 0;
    if (next.stride == 0) return;
    std::size_t place = count_++;
    for (; place > 0 && digits_[place - 1].stride < next.stride; --place) digits_[place] = digits_[place - 1];
    digits_[place] = next;
  }

  [[nodiscard]] constexpr search find(std::uint64_t distance, auto accepts) noexcept {
    for (std::size_t i = count_; i > 1; --i) {
      digits_[i - 2].rest = digits_[i - 1].rest + digits_[i - 1].stride * digits_[i - 1].most;
    }
    std::size_t level = 0;
    int steps = 0;
    for (bool descends = true;;) {
      if (level == count_) {
        if (distance == 0 && accepts()) return search::found;
      } else {
        digit& here = digits_[level];
        bool has_value = true;
        if (descends) {
          here.value = smaller(distance / here.stride, here.most);
        } else {
          if (++steps > max_search_steps) return search::given_up;
          distance += here.value * here.stride;
          has_value = here.value != 0 && distance % common_divisor(level) == 0;
          if (has_value) --here.value;
        }
        if (has_value && distance - here.value * here.stride <= here.rest) {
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

  /// No other distance can be made of the strides from `level` on.
  constexpr std::uint64_t common_divisor(std::size_t level) noexcept {
    std::uint64_t& divisor = digits_[level].divisor;
    for (std::size_t i = divisor == 0 ? level : count_; i != count_; ++i) {
      for (std::uint64_t other = digits_[i].stride; other != 0;) other = std::exchange(divisor, other) % other;
    }
    return divisor;
  }

  /// False if the digits point into the padding of a block.
  constexpr bool assemble(std::int64_t* index, auto value_of_digit) const noexcept {
    for (std::size_t axis = 0; axis != mapping_.rank; ++axis) index[axis] = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const std::size_t axis = digits_[i].source->axis;
      const std::int64_t part = saturating_multiply(digits_[i].unit, value_of_digit(digits_[i]));
      if (part >= mapping_.extents[axis] - index[axis]) return false;
      index[axis] += part;
    }
    return true;
  }

  const mapping_ref& mapping_;
  digit digits_[Modes + 1]{};
  std::size_t count_ = 0;
  bool is_empty_ = false;
  bool has_zero_stride_ = false;
};
}  // namespace dimlit::detail
