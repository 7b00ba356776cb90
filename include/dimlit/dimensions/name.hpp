#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <dimlit/support/short_text.hpp>
#include <dimlit/support/text_ref.hpp>

namespace dimlit {
/// The most characters in a dimension's name.
inline constexpr std::size_t max_name_size = 31;

namespace detail {
/// One byte that stands for a name. Names with different keys differ.
///   0: no name
///   below 128: the letter of a one-letter name
///   from 128: a word, with its length in the low five bits and a hash in the next two
/// Unlike a `char` it aliases nothing else, and unlike an enumeration it is quick for clang to compare.
using name_key = char8_t;
inline constexpr name_key no_name = 0;
inline constexpr name_key first_word_key = 128;
inline constexpr unsigned word_length_bits = 31;

/// Room for the characters of a word. Its key says how many there are.
struct name_word {
  char chars[max_name_size];
};

struct name_ref {
  name_key key = no_name;
  const char* word = nullptr;  ///< Read only if the key is a word's.

  DIMLIT_DETAIL_INLINE constexpr explicit operator bool() const noexcept { return key != no_name; }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool operator==(const name_ref& other) const noexcept {
    return key == other.key && (key < first_word_key || same_short_text(word, other.word, key & word_length_bits));
  }

  [[nodiscard]] constexpr text_ref text() const noexcept {
    if (key == no_name) return {};
    if (key >= first_word_key) return {word, key & word_length_bits};
    const char* const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz";
    return {letters + (static_cast<int>(key) - 'A'), 1};
  }
};

/// Any text gives a reference that is safe to look up; only an identifier gives one that can be stored or compared.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr name_ref to_name(const char* text, std::size_t size) noexcept {
  if (size == 1 && text[0] >= 'A' && text[0] <= 'z') return {static_cast<name_key>(text[0])};
  if (size < 2 || size > max_name_size) return {first_word_key, text};  // No stored word has the length 0.
  const auto hash = static_cast<std::size_t>((text[0] + text[size - 1]) & 3);
  return {static_cast<name_key>(first_word_key | hash << 5 | size), text};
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
