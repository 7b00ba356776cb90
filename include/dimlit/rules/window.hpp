#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/integer.hpp>

namespace dimlit {
/// Where a window's padding comes from: its own lists, ONNX's SAME, or nowhere.
enum class padding : std::uint8_t { given, same, valid };
/// What becomes of a remainder: it is dropped, it counts as one more, or it is an error.
enum class rounding : std::uint8_t { floor, ceil, exact };

namespace detail {
inline constexpr std::size_t max_spatial_rank = 3;

/// One number for all spatial dimensions, a list of one each, or nothing for the default.
struct per_axis {
  std::int64_t first = 0;
  std::int64_t second = 0;
  std::int64_t third = 0;
  std::size_t count = 0;  ///< Of the numbers given, even if that is too many.
  bool too_large = false;

  constexpr per_axis() noexcept = default;

  /// How nvcc spells a value of this type when it hands a template argument to the host compiler.
  constexpr per_axis(std::int64_t a, std::int64_t b, std::int64_t c, std::size_t given, bool overflowed) noexcept
      : first(a), second(b), third(c), count(given), too_large(overflowed) {}

  template <integer_like... Numbers>
  constexpr per_axis(Numbers... numbers) noexcept {
    (push(numbers), ...);
  }

  template <integer_range List>
  constexpr per_axis(const List& numbers) noexcept {
    for (std::size_t i = 0; i < std::size(numbers) && i < max_spatial_rank; ++i) push(std::data(numbers)[i]);
    count = std::size(numbers);
  }

  [[nodiscard]] constexpr std::int64_t at(std::size_t axis, std::int64_t fallback) const noexcept {
    return count == 0 ? fallback : count == 1 || axis == 0 ? first : axis == 1 ? second : third;
  }

 private:
  constexpr void push(number next) noexcept {
    too_large = too_large || next.too_large;
    (count == 0 ? first : count == 1 ? second : third) = next.value;
    ++count;
  }
};
}  // namespace detail

/// How `conv`, `conv_transpose` and `pool` slide. Lists follow the input's spatial order; the defaults are ONNX's.
struct window {
  detail::per_axis size{};
  detail::per_axis stride{};
  detail::per_axis dilation{};
  detail::per_axis pad_before{};
  detail::per_axis pad_after{};
  detail::per_axis output_pad{};
  dimlit::padding padding = dimlit::padding::given;
  dimlit::rounding rounding = dimlit::rounding::floor;
  std::int64_t groups = 1;
};
}  // namespace dimlit
