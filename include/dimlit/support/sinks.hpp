#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <dimlit/support/digits.hpp>
#include <dimlit/support/integer.hpp>
#include <dimlit/support/text_ref.hpp>

namespace dimlit::detail {
/// Writes what fits into a buffer and counts the rest.
struct bounded_sink {
  char* data = nullptr;
  std::size_t capacity = 0;  ///< Not counting the NUL that `finish` writes.
  std::size_t needed = 0;

  constexpr void put(char c) noexcept {
    if (needed < capacity) data[needed] = c;
    ++needed;
  }

  constexpr void put(const char* text, std::size_t size) noexcept {
    for (std::size_t i = 0; i < size; ++i) put(text[i]);
  }

  constexpr void put_digits(std::uint64_t value) noexcept {
    char digits[max_digits];
    put(digits, static_cast<std::size_t>(write_digits(digits, value) - digits));
  }

  /// Ends the text, marking a cut with dots, and returns its size.
  constexpr std::size_t finish() const noexcept {  // NOLINT(modernize-use-nodiscard): some callers know the size
    const std::size_t size = needed < capacity ? needed : capacity;
    if (needed > capacity) {
      std::size_t cut = size < 3 ? 0 : size - 3;
      while (cut > 0 && (data[cut] & 0xC0) == 0x80) --cut;  // Leave no half of a UTF-8 character.
      while (cut < size) data[cut++] = '.';
    }
    data[size] = '\0';
    return size;
  }
};

/// Writes without checks, into a buffer sized for the longest text that the type allows.
struct unchecked_sink {
  char* end;

  DIMLIT_DETAIL_INLINE constexpr void put(char c) noexcept { *end++ = c; }

  DIMLIT_DETAIL_INLINE constexpr void put(const char* text, std::size_t size) noexcept {
    for (std::size_t i = 0; i < size; ++i) end[i] = text[i];
    end += size;
  }

  DIMLIT_DETAIL_INLINE constexpr void put_digits(std::uint64_t value) noexcept { end = write_digits(end, value); }
};

DIMLIT_DETAIL_INLINE constexpr void put_number(auto& sink, number given) noexcept {
  const bool negative = given.value < 0 && !given.too_large;
  if (negative) sink.put('-');
  const auto bits = static_cast<std::uint64_t>(given.value);
  sink.put_digits(negative ? ~bits + 1 : bits);
}
}  // namespace dimlit::detail
