#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/extent.hpp>
#include <dimlit/runtime/shape_ref.hpp>

namespace dimlit::detail {
/// Multiplies, keeping `dynamic` for what is not known. False on overflow.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool scale(std::int64_t& value, std::int64_t factor) noexcept {
  if (value == dynamic || factor == dynamic) {
    value = value == 0 || factor == 0 ? 0 : dynamic;
    return true;
  }
  return checked_multiply(value, factor, value) && value != dynamic;
}

struct offset_range {
  std::int64_t lowest = 0;
  std::int64_t span = 0;
  bool fits = true;
};

/// The extents and strides of a mapping. With `dynamic` for what a type leaves open, the same code finds static
/// strides. A blocked axis has its stride between blocks, and 1 within one.
template <std::size_t Rank>
struct geometry {
  std::int64_t extents[Rank + 1];
  std::int64_t strides[Rank + 1];
  std::size_t block_axis = not_found;
  std::int64_t block = 1;

  [[nodiscard]] constexpr bool is_empty() const noexcept {
    bool empty = false;
    for (std::size_t axis = 0; axis != Rank; ++axis) empty = empty || extents[axis] == 0;
    return empty;
  }

  /// How many times an axis's stride is taken, plus one.
  [[nodiscard]] constexpr std::int64_t steps(std::size_t axis) const noexcept {
    return axis == block_axis && extents[axis] != dynamic ? divide_up(extents[axis], block) : extents[axis];
  }

  /// Sets row-major strides. `pad(axis, stride)` may enlarge one, and answers false on overflow, as this does.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool lay_out(auto pad) noexcept {
    std::int64_t stride = block;
    for (std::size_t axis = Rank; axis-- != 0;) {
      if (!pad(axis, stride)) return false;
      strides[axis] = stride;
      if (axis != 0 && !scale(stride, steps(axis))) return false;
    }
    return true;
  }

  /// The offsets in use, and whether they and the strides fit an index type. What is `dynamic` counts for nothing.
  [[nodiscard]] constexpr offset_range range(std::int64_t limit, bool is_signed) const noexcept {
    offset_range found{0, is_empty() ? 0 : block};
    const bool is_used = found.span != 0;
    for (std::size_t axis = 0; axis != Rank; ++axis) {
      const std::int64_t stride = strides[axis];
      if (stride == dynamic) continue;
      std::int64_t reach = 0;
      if (stride > limit || stride < (is_signed ? -limit : 0)) return {0, 0, false};
      if (!is_used || extents[axis] == dynamic) continue;
      if (!checked_multiply(stride < 0 ? -stride : stride, steps(axis) - 1, reach) ||
          !checked_add(found.span, reach, found.span)) {
        return {0, 0, false};
      }
      if (stride < 0) found.lowest -= reach;
    }
    found.fits = found.span <= limit;
    return found;
  }

  /// Whether counting through the indices in order gives the offsets 0, 1, 2, ...
  [[nodiscard]] constexpr bool is_contiguous() const noexcept {
    if (is_empty()) return true;
    std::int64_t expected = 1;
    for (std::size_t axis = Rank; axis-- != 0;) {
      const std::int64_t within = axis == block_axis ? block : 1;
      if (within > 1 && extents[axis] > 1 && expected != 1) return false;
      if (steps(axis) > 1 && strides[axis] != expected * within) return false;
      expected *= extents[axis];
    }
    return true;
  }
};
}  // namespace dimlit::detail
