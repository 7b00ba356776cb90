#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/name.hpp>
#include <dimlit/text/digits.hpp>
#include <dimlit/text/fixed_string.hpp>
#include <dimlit/typed/literal.hpp>

// Most literals are plain, like `N=?, H=224` or `3, 3`: up to 8 dimensions, each a number or `?` with at most one
// letter for a name, and `, ` between. Such a text is only split into its extents and an outline, at a fraction of the
// cost of parsing it, and the outline is judged once for all the shapes that share it. The parser gets every other
// text.
namespace dimlit::detail {
/// One byte for each dimension, the last one lowest: its letter or `unnamed`, plus `open` if its extent is `?`.
struct outline {
  static constexpr unsigned unnamed = 1;
  static constexpr unsigned open = 128;

  std::uint64_t bytes;

  [[nodiscard]] constexpr std::size_t rank() const noexcept {
    std::size_t count = 0;
    while (count < 8 && bytes >> 8 * count != 0) ++count;
    return count;
  }

  [[nodiscard]] constexpr unsigned at(std::size_t axis) const noexcept {
    return bytes >> 8 * (rank() - 1 - axis) & 255;
  }
  [[nodiscard]] constexpr bool is_open(std::size_t axis) const noexcept { return at(axis) >= open; }

  [[nodiscard]] constexpr char letter(std::size_t axis) const noexcept {
    return at(axis) % open == unnamed ? '_' : static_cast<char>(at(axis) % open);
  }

  /// Whether it has dimensions, and their names are distinct letters.
  [[nodiscard]] constexpr bool is_valid() const noexcept {
    std::uint64_t seen = 0;
    for (std::uint64_t rest = bytes; rest != 0; rest >>= 8) {
      const std::uint64_t name = rest % open;
      if (name == unnamed) continue;
      if (!starts_name(static_cast<char>(name)) || name == '_' || (seen >> name % 64 & 1) != 0) return false;
      seen |= std::uint64_t{1} << name % 64;
    }
    return bytes != 0;
  }
};

/// The text of `shape<"...">`, as a template argument. Its unused capacity costs the compiler nothing.
/// It is a template because g++ 12 crashes on converting a dependent argument to a type that it need not deduce.
template <class = void>
struct shape_text {
  std::uint64_t plain = 0;    ///< The bytes of a plain text's outline, else 0.
  std::int64_t extents[8]{};  ///< A plain text's extents, with -1 for `?`. Their product fits 32 bits.
  std::size_t length = 0;
  char chars[max_text_size + 1]{};  ///< Any other text, cut if it is too long to parse.

  template <std::size_t Size>
  constexpr shape_text(const char (&text)[Size]) noexcept : shape_text(text, text + (Size - 1)) {}

  template <std::size_t Capacity>
  constexpr shape_text(const fixed_string<Capacity>& text) noexcept : shape_text(text.begin(), text.end()) {}

  template <std::size_t Size>
  constexpr shape_text(const literal<Size>& text) noexcept : shape_text(text.chars, text.chars + Size) {}

  /// `end` points to a NUL. Every literal pays for each operation here, so it calls nothing.
  constexpr shape_text(const char* text, const char* end) noexcept {
    const char* at = text;
    std::uint64_t bytes = 0;
    std::int64_t room = INT32_MAX;
    for (std::size_t axis = 0; axis != 8; at += 2) {
      if (*at >> 6 == 1 && at[1] == '=') {
        bytes = bytes << 8 | static_cast<std::uint64_t>(*at);
        at += 2;
      } else {
        bytes = bytes << 8 | outline::unnamed;
      }
      if (std::int64_t extent = *at - '0'; extent > 0 && extent <= 9) {
        // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): && orders them
        while (*++at >= '0' && *at <= '9' && extent <= room) extent = extent * 10 + (*at - '0');
        room /= extents[axis++] = extent;
      } else if (*at++ == '?') {
        bytes |= outline::open;
        extents[axis++] = -1;
      } else {
        break;
      }
      if (*at != ',' || at[1] != ' ') {
        if (at != end || room == 0) break;
        plain = bytes;
        return;
      }
    }
    for (std::size_t i = 0; text != end && i != sizeof(chars); length = ++i) chars[i] = *text++;
  }

  /// A copy with the text in `chars`, even if it is plain.
  [[nodiscard]] constexpr shape_text spelled_out() const noexcept {
    shape_text text = *this;
    const outline names{plain};
    char* end = text.chars + length;
    for (std::size_t axis = 0; axis != names.rank(); ++axis) {
      if (axis != 0) *end++ = ',', *end++ = ' ';
      if (names.at(axis) % outline::open != outline::unnamed) *end++ = names.letter(axis), *end++ = '=';
      if (names.is_open(axis)) {
        *end++ = '?';
      } else {
        end = write_digits_one_by_one(end, static_cast<std::uint64_t>(extents[axis]));
      }
    }
    text.length = static_cast<std::size_t>(end - text.chars);
    return text;
  }

  [[nodiscard]] constexpr std::size_t size() const noexcept { return length; }
};
}  // namespace dimlit::detail
