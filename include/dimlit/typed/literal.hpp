#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/engine/arguments.hpp>
#include <dimlit/text/fixed_string.hpp>
#include <dimlit/text/integer.hpp>

namespace dimlit::detail {
/// A string literal as a template argument. It is leaner to compile than a `fixed_string`.
template <std::size_t Size>
struct literal {
  char chars[Size + 1]{};

  constexpr literal() noexcept = default;
  constexpr literal(const char (&text)[Size + 1]) noexcept {
#if defined(__clang__) && !defined(__NVCC__)
    __builtin_memcpy(chars, text, Size);
#else
    for (std::size_t i = 0; i != Size; ++i) chars[i] = text[i];
#endif
  }

  /// Spare capacity reads as trailing space.
  constexpr literal(const fixed_string<Size>& text) noexcept {
    for (std::size_t i = 0; i != Size; ++i) chars[i] = i < text.size() ? text.data()[i] : ' ';
  }

  [[nodiscard]] constexpr const char* data() const noexcept { return chars; }
  [[nodiscard]] static constexpr std::size_t size() noexcept { return Size; }
  constexpr operator text_ref() const noexcept { return {chars, Size}; }
};

template <std::size_t Size>
DIMLIT_DETAIL_GUIDE literal(const char (&)[Size]) -> literal<Size - 1>;

/// A name, a position or `keep` as a template argument.
template <std::size_t Size>
struct axis_literal {
  literal<Size> name{};
  std::int64_t position = 0;
  bool is_name = false;
  bool is_keep = false;

  constexpr axis_literal(const char (&text)[Size + 1]) noexcept : name(text), is_name(true) {}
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
DIMLIT_DETAIL_GUIDE axis_literal(const char (&)[Size]) -> axis_literal<Size - 1>;
template <integer Position>
DIMLIT_DETAIL_GUIDE axis_literal(Position) -> axis_literal<0>;
DIMLIT_DETAIL_GUIDE axis_literal(keep_flag) -> axis_literal<0>;

// Default template arguments, named because nvcc cannot convert one from a literal.
inline constexpr literal<0> no_text{};
inline constexpr axis_literal<0> first_axis{0};
inline constexpr axis_literal<0> last_axis{-1};

/// A template argument, passed on as an empty function argument.
template <auto Value>
struct constant {};

/// Reads a value out of a constant without using the constant, which device code may not do.
template <auto Value>
inline constexpr auto value_of = Value;
}  // namespace dimlit::detail
