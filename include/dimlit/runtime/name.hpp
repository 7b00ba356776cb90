#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/text/attributes.hpp>
#include <dimlit/text/text_ref.hpp>

namespace dimlit {
/// The most characters in a dimension's name.
inline constexpr std::size_t max_name_size = 31;

namespace detail {
/// One byte that stands for a name: 0 for none, the letter of a one-letter name, or 128 plus a hash of a longer one.
/// Unlike a `char` it aliases nothing else, and unlike an enumeration it is quick for clang to compare.
using name_key = char8_t;
inline constexpr name_key no_name = 0;
inline constexpr name_key first_word_key = 128;

/// The text of a longer name, ended by a NUL unless it fills the array.
struct name_word {
  char chars[max_name_size];
};

struct name_ref {
  name_key key = no_name;
  text_ref word{};  ///< Set for a longer name only.

  DIMLIT_DETAIL_INLINE constexpr explicit operator bool() const noexcept { return key != no_name; }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool operator==(const name_ref& other) const noexcept {
    return key == other.key && (key < first_word_key || word == other.word);
  }

  [[nodiscard]] constexpr text_ref text() const noexcept {
    if (key == no_name) return {};
    if (key >= first_word_key) return word;
    const char* const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz";
    return {letters + (static_cast<int>(key) - 'A'), 1};
  }
};

/// Any text gives a reference that is safe to look up; only an identifier gives one that can be stored.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr name_ref to_name(const char* text, std::size_t size) noexcept {
  if (size == 1 && text[0] >= 'A' && text[0] <= 'z') return {static_cast<name_key>(text[0])};
  unsigned hash = 0;
  if (size != 0) {
    const auto last = static_cast<unsigned char>(text[size - 1]);
    const auto inner = static_cast<unsigned char>(text[size > 1 ? size - 2 : 0]);
    hash = last + 11U * inner + 7U * static_cast<unsigned char>(text[0]);
  }
  return {static_cast<name_key>(hash | 128U), {text, size}};
}

[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr name_ref to_name(text_ref text) noexcept {
  return to_name(text.data, text.size);
}

[[nodiscard]] constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_capital(char c) noexcept { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool starts_name(char c) noexcept {
  return is_capital(c) || (c >= 'a' && c <= 'z') || c == '_';
}
[[nodiscard]] constexpr bool continues_name(char c) noexcept { return starts_name(c) || is_digit(c); }
}  // namespace detail
}  // namespace dimlit
