#pragma once
#include <cstdint>
#include <utility>

// What <bit> and <numeric> have, without the time that they take to compile.
namespace dimlit::detail {
/// 0 for a number that is not positive.
[[nodiscard]] constexpr int bit_width(std::int64_t value) noexcept {
  int width = 0;
  for (; value > 0; value /= 2) ++width;
  return width;
}

[[nodiscard]] constexpr bool is_power_of_two(std::int64_t positive) noexcept {
  return (positive & (positive - 1)) == 0;
}

/// Of numbers that are not negative.
[[nodiscard]] constexpr std::int64_t greatest_common_divisor(std::int64_t a, std::int64_t b) noexcept {
  while (b != 0) a = std::exchange(b, a % b);
  return a;
}
}  // namespace dimlit::detail
