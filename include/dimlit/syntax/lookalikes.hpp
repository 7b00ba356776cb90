#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/support/text_ref.hpp>
#include <dimlit/syntax/scanner.hpp>

// Text that would pass for names, but that means something else to the tool that wrote it. These only look ahead.
namespace dimlit::detail {
/// CuTe's static integer, `_128`.
[[nodiscard]] constexpr bool is_cute_integer(text_ref word) noexcept {
  if (word.size < 2 || word.data[0] != '_' || (word.size > 2 && word.data[1] == '0')) return false;
  for (std::size_t i = 1; i != word.size; ++i) {
    if (!is_digit(word.data[i])) return false;
  }
  return true;
}

/// A memory format with blocks: `NCHW16c` or `OIhw4i16o4i` of TVM and oneDNN, or `NC4HW4` of MNN and its like.
[[nodiscard]] constexpr bool is_format_tag(text_ref word) noexcept {
  const auto bit = [](char letter) { return std::uint32_t{1} << (letter & 31); };
  const std::uint32_t image = bit('C') | bit('H') | bit('W');
  std::uint32_t capitals = 0;
  std::uint32_t axes = 0;
  std::uint32_t blocked = 0;
  bool has_bare_number = false;
  for (std::size_t i = 0; i != word.size; ++i) {
    const char c = word.data[i];
    if (is_digit(c)) {
      has_bare_number = has_bare_number || i + 1 == word.size || is_capital(word.data[i + 1]);
    } else if (is_capital(c) && (axes & bit(c)) == 0) {
      capitals |= bit(c);
      axes |= bit(c);
    } else if (c >= 'a' && i != 0 && is_digit(word.data[i - 1])) {
      blocked |= bit(c);
    } else if (c >= 'a' && (c <= 'o' || c == 'w') && c != 'm' && (axes & bit(c)) == 0) {
      axes |= bit(c);  // oneDNN has these small letters for axes with no blocks.
    } else if (c != 'C' || !has_bare_number) {
      return false;
    }
  }
  if (has_bare_number) return blocked == 0 && axes == capitals && (axes & ~(bit('N') | bit('D'))) == image;
  return blocked != 0 && (blocked & ~capitals) == 0;
}

/// Whether the rest of a list is a product such as `Nx3x224x224`, whose parts are extents and single capitals.
[[nodiscard]] constexpr bool is_product(scanner in, char closer) noexcept {
  std::size_t parts = 0;
  do {
    const std::size_t start = in.at;
    while (is_digit(in.peek())) ++in.at;
    if (in.at == start && is_capital(in.peek())) ++in.at;
    if (in.at == start && !in.take("?") && !in.take("-1")) return false;
    ++parts;
  } while (in.take("x") || in.take("\xC3\x97"));
  return parts > 1 && in.skip_space() == closer;
}

/// Where an expression such as `batch size` or `2*past + 1` ends, in a list that only commas separate.
/// 0 if what starts here has no symbol, or is a dimension in dimlit's own grammar.
[[nodiscard]] constexpr std::size_t end_of_expression(scanner in) noexcept {
  const std::size_t start = in.at;
  const bool may_be_numbers = !starts_name(in.peek());
  std::size_t tokens = 0;
  std::size_t end = start;
  bool has_symbol = false;
  std::size_t depth = 0;
  for (char c = in.peek(); in.at < in.size && c != ']' && (c != ',' || depth != 0); c = in.skip_space()) {
    if (c == '=' || c == ':' || c == '[' || in.take_quote()) return 0;
    if (c == '(') ++depth;
    if (c == ')' && depth == 0) return 0;
    if (c == ')') --depth;
    const std::size_t size = in.take_word();
    if (size == 0) ++in.at;
    // `2 x 3` and `?x3` are lists of extents.
    const bool is_times = may_be_numbers && (c | 0x20) == 'x' && (size == 1 || is_digit(in.text[in.at - size + 1])) &&
                          tokens != 0 && (is_digit(in.text[end - 1]) || in.text[end - 1] == '?');
    has_symbol = has_symbol || (starts_name(c) && !is_times);
    end = in.at;
    ++tokens;
  }
  return has_symbol && depth == 0 && (tokens > 1 || end - start > max_name_size) ? end : 0;
}
}  // namespace dimlit::detail
