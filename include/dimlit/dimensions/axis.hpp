#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/support/integer.hpp>
#include <dimlit/support/literal.hpp>
#include <dimlit/support/text_ref.hpp>

namespace dimlit {
namespace detail {
struct keep_flag {};
}  // namespace detail

/// Tells `reduce` to keep the reduced dimensions, with extent 1.
inline constexpr detail::keep_flag keep{};

namespace detail {
/// A name, a position or `keep`.
struct axis_ref {
  text_ref name{};
  number position = 0;
  bool is_name = false;
  bool is_keep = false;

  template <text_like Text>
  constexpr axis_ref(const Text& text) noexcept : name(text), is_name(true) {}
  constexpr axis_ref(text_ref text) noexcept : name(text), is_name(true) {}
  template <passes_as<number> Position>
  constexpr axis_ref(Position at) noexcept : position(at) {}
  constexpr explicit axis_ref(keep_flag /*keep*/) noexcept : is_keep(true) {}

  [[nodiscard]] constexpr bool is_position() const noexcept { return !is_name && !is_keep; }
};

using axis_list = std::initializer_list<axis_ref>;

/// A name or a position.
template <class T>
concept axis_like = text_like<T> || integer_like<T>;

template <class Range>
concept axis_range = integer_range<Range> || std::is_same_v<element_of<Range>, axis_ref>;

/// `not_found` if the shape has no such axis.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t find_axis(const shape_ref& shape,
                                                                   const axis_ref& axis) noexcept {
  return axis.is_name ? shape.find(to_name(axis.name)) : axis_at(axis.position.saturated(), shape.rank);
}

/// A name, a position or `keep` as a template argument.
template <std::size_t Size>
struct axis_literal {
  literal<Size> name{};
  std::int64_t position = 0;
  bool is_name = false;
  bool is_keep = false;

  template <std::size_t Given>
  constexpr axis_literal(const char (&text)[Given]) noexcept : name(text), is_name(true) {}
  constexpr axis_literal(const fixed_string<Size>& text) noexcept : name(text), is_name(true) {}
  template <integer Position>
  constexpr axis_literal(Position at) noexcept : position(number{at}.saturated()) {}
  constexpr axis_literal(keep_flag /*keep*/) noexcept : is_keep(true) {}

  /// How nvcc spells a value of this type when it hands a template argument to the host compiler.
  constexpr axis_literal(const literal<Size>& text, std::int64_t at, bool named, bool kept) noexcept
      : name(text), position(at), is_name(named), is_keep(kept) {}

  constexpr operator axis_ref() const noexcept {
    if (is_name) return text_ref{name.chars, Size};
    return is_keep ? axis_ref{keep_flag{}} : axis_ref{position};
  }
};

template <std::size_t Size>
DIMLIT_DETAIL_GUIDE axis_literal(const char (&)[Size]) -> axis_literal<literal_size(Size - 1)>;
template <integer Position>
DIMLIT_DETAIL_GUIDE axis_literal(Position) -> axis_literal<0>;
DIMLIT_DETAIL_GUIDE axis_literal(keep_flag) -> axis_literal<0>;

// Default template arguments, named because nvcc cannot convert one from a literal.
inline constexpr axis_literal<0> first_axis{0};
inline constexpr axis_literal<0> last_axis{-1};
}  // namespace detail
}  // namespace dimlit
