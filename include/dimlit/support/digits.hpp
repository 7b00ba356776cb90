#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <type_traits>

namespace dimlit::detail {
/// `write_digits` may overwrite this many bytes, however few digits it writes.
inline constexpr std::size_t digit_word_size = 8;
inline constexpr std::size_t max_digits = 20;

/// Divides in place and returns the remainder.
template <class Unsigned>
constexpr unsigned divide_by_ten(Unsigned& value) noexcept {
  if constexpr (sizeof(Unsigned) <= sizeof(std::size_t)) {
    const auto remainder = static_cast<unsigned>(value % 10);
    value /= 10;
    return remainder;
  } else {
    // Long division, because a 32-bit target would link 700 bytes of 64-bit division.
    const auto high = static_cast<std::uint32_t>(value >> 32);
    const std::uint32_t middle = (high % 10) << 16 | static_cast<std::uint32_t>(value) >> 16;
    const std::uint32_t low = (middle % 10) << 16 | (static_cast<std::uint32_t>(value) & 0xFFFF);
    value = Unsigned{high / 10} << 32 | (middle / 10) << 16 | low / 10;
    return low % 10;
  }
}

constexpr char* write_digits_one_by_one(char* out, std::uint64_t value) noexcept {
  char* end = out;
  do {
    *end++ = static_cast<char>('0' + divide_by_ten(value));
  } while (value != 0);
  for (char* back = end - 1; out < back; ++out, --back) {
    const char digit = *out;
    *out = *back;
    *back = digit;
  }
  return end;
}

/// Writes `value` in decimal and returns the end of it.
DIMLIT_DETAIL_INLINE constexpr char* write_digits(char* out, std::uint64_t value) noexcept {
#if defined(DIMLIT_DETAIL_TEXT_IN_WORDS)
  if (!std::is_constant_evaluated() && value < 100'000'000) [[likely]] {
    // Splits 8 digits into 2 lanes of 4, 4 of 2, then 8 of 1, with no branch on the length to mispredict.
    const std::uint64_t upper = (value * 109'951'163) >> 40;
    const std::uint64_t fours = (value << 32) - upper * ((std::uint64_t{10'000} << 32) - 1);
    const std::uint64_t hundreds = ((fours * 10'486) >> 20) & 0x0000'007F'0000'007F;
    const std::uint64_t twos = (fours << 16) - hundreds * ((100 << 16) - 1);
    const std::uint64_t tens = ((twos * 103) >> 10) & 0x000F'000F'000F'000F;
    const std::uint64_t ones = (twos << 8) - tens * ((10 << 8) - 1);
    const auto leading_zero_bits =
        static_cast<unsigned>(DIMLIT_DETAIL_TRAILING_ZEROS(ones | std::uint64_t{1} << 56)) & 56;
    const std::uint64_t word = (ones | 0x3030'3030'3030'3030) >> leading_zero_bits;
    DIMLIT_DETAIL_COPY_BYTES(out, &word, digit_word_size);
    return out + (digit_word_size - leading_zero_bits / 8);
  }
#endif
  return write_digits_one_by_one(out, value);
}
}  // namespace dimlit::detail
