#pragma once
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <span>
#include <type_traits>

namespace dimlit::detail {
template <class T>
concept character = std::is_same_v<T, char> || std::is_same_v<T, wchar_t> || std::is_same_v<T, char8_t> ||
                    std::is_same_v<T, char16_t> || std::is_same_v<T, char32_t>;

template <class T>
concept integer = std::is_integral_v<T> && !character<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;

/// std::integral_constant, and its like in Boost.Hana and CuTe.
template <class T>
concept integer_constant = std::is_empty_v<T> && integer<std::remove_cvref_t<decltype(T::value)>>;

template <class T>
concept integer_like = integer<T> || integer_constant<T>;

/// An expression of symbols.
template <class T>
concept expression_like = requires { typename T::detail_expression_tag; };

/// A number that a rule takes.
template <class T>
concept extent_like = integer_like<T> || expression_like<T>;

template <integer_like T>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto plain_integer([[maybe_unused]] T given) noexcept {
  if constexpr (integer<T>) {
    return given;
  } else {
    return T::value;
  }
}

/// Any integer, widened without losing the fact that it did not fit.
struct number {
  std::int64_t value;
  bool too_large = false;

  template <integer T>
  DIMLIT_DETAIL_THIN constexpr number(T given) noexcept : value(static_cast<std::int64_t>(given)) {
    if constexpr (std::is_unsigned_v<T> && sizeof(T) == 8) too_large = value < 0;
  }
  template <integer_constant T>
  DIMLIT_DETAIL_INLINE constexpr number(T /*constant*/) noexcept : number(T::value) {}

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t saturated() const noexcept {
    return too_large ? INT64_MAX : value;
  }
};

template <class Range>
using element_of = std::remove_cvref_t<decltype(*std::data(std::declval<const Range&>()))>;

template <class Range>
concept integer_range = requires(const Range& range) { std::size(range); } &&
                        (integer<element_of<Range>> || std::is_same_v<element_of<Range>, number>);

/// What a braced list of integers of mixed types becomes.
using number_list = std::initializer_list<number>;

template <std::int64_t Value>
using fixed_number = std::integral_constant<std::int64_t, Value>;

template <class T>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr T larger(T a, std::type_identity_t<T> b) noexcept {
  return a < b ? b : a;
}

template <class T>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr T smaller(T a, std::type_identity_t<T> b) noexcept {
  return b < a ? b : a;
}

/// The largest value that both `Index` and std::int64_t hold.
template <integer Index>
inline constexpr std::int64_t largest_index = sizeof(Index) == 8 ? INT64_MAX
                                                                 : INT64_MAX >> (64 - 8 * sizeof(Index) -
                                                                                 (std::is_signed_v<Index> ? 0 : 1));
}  // namespace dimlit::detail
