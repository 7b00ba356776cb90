#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>

namespace dimlit {
/// An extent that is not known, with the value that MLIR gives it.
inline constexpr std::int64_t dynamic = INT64_MIN;

/// The most dimensions that any shape has.
inline constexpr std::size_t max_rank = 64;

namespace detail {
/// How many dimensions a `dyn_shape` holds.
inline constexpr std::size_t default_capacity = 16;

/// Multiplies `extent` into a product of the known, non-zero extents.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool count_extent(std::int64_t& product, std::int64_t extent) noexcept {
  return checked_multiply(product, extent > 1 ? extent : 1, product);
}

/// The product, or the nearer of INT64_MAX and its negative.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t saturating_multiply(std::int64_t a, std::int64_t b) noexcept {
  std::int64_t product = 0;
  if (checked_multiply(a, b, product) && product != INT64_MIN) return product;
  return (a < 0) == (b < 0) ? INT64_MAX : -INT64_MAX;
}

/// For `a` >= 0 and `b` > 0. Unsigned, so that a constant divisor needs no correction for the sign.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t divide_down(std::int64_t a, std::int64_t b) noexcept {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) / static_cast<std::uint64_t>(b));
}

/// For `a` >= 0 and `b` > 0.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) noexcept {
  const auto divisor = static_cast<std::uint64_t>(b);
  return static_cast<std::int64_t>((static_cast<std::uint64_t>(a) + (divisor - 1)) / divisor);
}

/// For `a` >= 0 and `b` > 0.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t remainder(std::int64_t a, std::int64_t b) noexcept {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) % static_cast<std::uint64_t>(b));
}

/// Where Python puts a bound of a slice: negative from the end, then clamped.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t slice_bound(std::int64_t extent, std::int64_t bound,
                                                                      std::int64_t step) noexcept {
  const std::int64_t lowest = step < 0 ? -1 : 0;
  if (bound < 0) return bound + extent < lowest ? lowest : bound + extent;
  return bound > extent + lowest ? extent + lowest : bound;
}

/// How many of `extent` elements Python's `[start:stop:step]` takes, for a step other than 0.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t slice_length(std::int64_t extent, std::int64_t start,
                                                                       std::int64_t stop, std::int64_t step) noexcept {
  const std::int64_t first = slice_bound(extent, start, step);
  const std::int64_t last = slice_bound(extent, stop, step);
  const std::int64_t distance = step < 0 ? first - last : last - first;
  if (distance <= 0) return 0;
  return divide_up(distance, step > 0 ? step : step == INT64_MIN ? INT64_MAX : -step);
}
}  // namespace detail
}  // namespace dimlit
