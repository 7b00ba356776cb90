#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/literal.hpp>

// nvcc prints a kernel's parameter types back into C++ for the host compiler, and what it prints for an array member of
// a template argument does not compile. So under nvcc, `shape` and `layout` hold their text in nested integers.
namespace dimlit::detail {
template <std::size_t Count>
struct packed_words {
  packed_words<Count / 2> low;
  packed_words<Count - Count / 2> high;

  constexpr std::uint64_t& at(std::size_t i) noexcept { return i < Count / 2 ? low.at(i) : high.at(i - Count / 2); }
};

template <>
struct packed_words<1> {
  std::uint64_t bits;

  constexpr std::uint64_t& at(std::size_t /*i*/) noexcept { return bits; }
};

template <std::size_t Size>
struct nvcc_literal {
  packed_words<Size / 8 + 1> words{};

  constexpr nvcc_literal() noexcept = default;
  constexpr nvcc_literal(packed_words<Size / 8 + 1> printed) noexcept : words(printed) {}

  /// A template, so that the braces which nvcc prints can mean only the constructor above.
  template <class Text>
  constexpr nvcc_literal(const Text& given) noexcept {
    const literal<Size> text = given;
    for (std::size_t i = 0; i != Size; ++i) {
      words.at(i / 8) |= std::uint64_t{static_cast<unsigned char>(text.chars[i])} << (i % 8 * 8);
    }
  }

  [[nodiscard]] constexpr literal<Size> unpack() const noexcept {
    auto copy = words;
    literal<Size> text;
    for (std::size_t i = 0; i != Size; ++i) text.chars[i] = static_cast<char>(copy.at(i / 8) >> (i % 8 * 8));
    return text;
  }
};

template <std::size_t Size>
nvcc_literal(const char (&)[Size]) -> nvcc_literal<literal_size(Size - 1)>;
template <std::size_t Size>
nvcc_literal(const literal<Size>&) -> nvcc_literal<Size>;
template <std::size_t Size>
nvcc_literal(const fixed_string<Size>&) -> nvcc_literal<Size>;
}  // namespace dimlit::detail
