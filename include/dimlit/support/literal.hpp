#pragma once
#include <cstddef>
#include <dimlit/support/fixed_string.hpp>

namespace dimlit::detail {
/// All texts that are too long to parse share one size.
[[nodiscard]] constexpr std::size_t literal_size(std::size_t given) noexcept {
  return given > max_text_size ? max_text_size + 1 : given;
}

/// A string literal as a template argument. It is leaner to compile than a `fixed_string`.
template <std::size_t Size>
struct literal {
  char chars[Size + 1]{};

  constexpr literal() noexcept = default;
  constexpr literal(const char (&text)[Size + 1]) noexcept
    requires(Size <= max_text_size)
  {
    // The first two are quicker for their compilers than a loop.
#if defined(DIMLIT_DETAIL_CONSTEXPR_STRINGS)
    DIMLIT_DETAIL_COPY_BYTES(chars, text, Size);
#elif defined(DIMLIT_DETAIL_GNU_FORMS)
    *this = DIMLIT_DETAIL_BIT_CAST(text, literal);
#else
    for (std::size_t i = 0; i != Size; ++i) chars[i] = text[i];
#endif
  }

  /// Of a text that is too long to parse, it keeps what a message quotes, since a compile error prints it all.
  template <std::size_t Given>
    requires(Size > max_text_size && Given > Size)
  constexpr literal(const char (&text)[Given]) noexcept {
    for (std::size_t i = 0; i != 100; ++i) chars[i] = text[i];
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
DIMLIT_DETAIL_GUIDE literal(const char (&)[Size]) -> literal<literal_size(Size - 1)>;

/// A default template argument, named because nvcc cannot convert one from a literal.
inline constexpr literal<0> no_text{};

/// A template argument, passed on as an empty function argument.
template <auto Value>
struct constant {};

/// Reads a value out of a constant without using the constant, which device code may not do.
template <auto Value>
inline constexpr auto value_of = Value;  // NOLINT(modernize-avoid-c-style-cast): an enumerator reads as one
}  // namespace dimlit::detail
