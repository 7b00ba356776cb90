#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/extent.hpp>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/syntax/scanner.hpp>
#include <dimlit/syntax/wrappers.hpp>

namespace dimlit::detail {
enum class grammar : std::uint8_t {
  shape,
  layout,  ///< Names only.
  pattern  ///< A shape that may hold one `...`.
};

/// Reads a list of dimensions one at a time, storing none. It is the only parser of shapes and layouts.
class dimension_reader : public scanner {
 public:
  // The dimension that `next` read last.
  name_ref name{};
  std::int64_t extent = dynamic;
  bool is_bare = true;  ///< A name with no extent.
  bool is_ellipsis = false;
  std::size_t start = 0;

  DIMLIT_DETAIL_INLINE constexpr dimension_reader(const char* first, std::size_t count, grammar kind) noexcept
      : scanner(first, count), is_layout_(kind == grammar::layout), is_pattern_(kind == grammar::pattern) {
    char c = skip_space();
    if (is_capital(c) && find_letter_run()) return;
    const opening opened = take_opening(*this, is_layout_);
    closers_ = opened.closers;
    kind_ = opened.kind;
    c = skip_space();
    allows_times_ = (c >= '0' && c <= '9') || c == '?' || c == '-' || c == '\xE2';
  }

  /// Whether a repeated symbol is the same unknown, as in ONNX's `[batch, seq, seq]` or `NxN`, and not a mistake.
  [[nodiscard]] constexpr bool allows_repeats() const noexcept {
    return (*closers_ == ']' || kind_ == list_kind::product) && is_bare && !is_layout_;
  }

  /// Reads a dimension. False at the end of the list, and at a fault.
  DIMLIT_DETAIL_INLINE constexpr bool next() noexcept {
    if (kind_ != list_kind::letters) return next_in_list();
    if (at == letters_end_) return false;
    start = at++;
    name.key = static_cast<name_key>(text[start]);
    return true;
  }

 private:
  constexpr bool next_in_list() noexcept {
    if (fault.cause != nullptr) return false;
    if (kind_ == list_kind::type) return next_in_type();
    if (kind_ == list_kind::product) return next_in_product();
    if (has_started_ && !take_separator()) return false;
    if (separator_ == 'x') return take_unnamed();
    const char c = skip_space();
    if (at == size || (c == *closers_ && c != '\0')) return finish();
    has_started_ = true;
    return (kind_ == list_kind::symbols && take_expression()) || take_dimension(c);
  }

  DIMLIT_DETAIL_INLINE constexpr bool find_letter_run() noexcept {
    const std::size_t first = at;
    std::size_t end = first;
    while (end < size && text[end] >= 'A' && text[end] <= 'Z') ++end;
    at = end;
    skip_space();
    const text_ref run{text + first, end - first};
    const bool is_run = at == size && !(run == text_ref{"ERR", 3}) && (is_layout_ || !is_onnx_type(run));
    at = first;
    letters_end_ = end;
    if (is_run) kind_ = list_kind::letters;
    return is_run;
  }

  constexpr bool finish() noexcept {
    if (at != size || *closers_ != '\0') take_closers(*this, closers_);
    return false;
  }

  constexpr bool take_times() noexcept { return take("x") || take("X") || take("\xC3\x97"); }

  /// After a space, `x` may as well start a name, as in `3 xs` or `3 x=4`.
  constexpr bool starts_named_dimension() noexcept {
    if (starts_name(peek(1))) return true;
    const std::size_t first = at;
    take_word();
    const char after = skip_space();
    at = first;
    return after == '=' || after == ':';
  }

  DIMLIT_DETAIL_INLINE constexpr bool take_separator() noexcept {
    const std::size_t end_of_last = at;
    const char c = skip_space();
    if (at == size || (c == *closers_ && c != '\0')) return finish();
    const std::size_t here = at;
    char found = ',';
    if (c == ',') {
      ++at;
    } else if (allows_times_ && (here == end_of_last || !starts_named_dimension()) && take_times()) {
      found = 'x';
    } else if (here == end_of_last) {
      const bool after_digit = is_digit(text[at - 1]);
      if (after_digit && c == '.' && peek(1) == '.') return expected("found a range at", "; write ? if it varies");
      if (after_digit && (c == '.' || ((c | 0x20) == 'e' && !starts_name(peek(1))))) {
        return expected("expected a whole number in digits but found");
      }
      return expected(*closers_ == '\0' ? "expected ',' or the end but found"
                                        : "expected ',' or the closing bracket but found");
    }
    if (separator_ != '\0' && separator_ != found) {
      return fail({errc::syntax, "expected the separator used before but found", "", here});
    }
    separator_ = found;
    return true;
  }

  DIMLIT_DETAIL_INLINE constexpr bool take_dimension(char c) noexcept {
    start = at;
    is_ellipsis = false;
    if (c >= 'A' && c <= 'z' && (c <= 'Z' || c >= 'a' || c == '_')) {
      if (c == 'N' && at + 3 < size && text[at + 1] == 'o' && is_none()) return take_unnamed();
      if (c == '_' && *closers_ == ')' && skip_cute_mark()) return take_unnamed();
      if (!take_name(name)) return false;
    } else if (*closers_ != '\0' && take_quote()) {
      if (*closers_ == ']' && !is_layout_ && !is_quoted_name()) {
        at = start;
        return skip_quoted() && give_unknown();
      }
      start = at;
      if (!starts_name(peek())) return expected("expected a name but found");
      if (!take_name(name)) return false;
      if (!take_quote()) return expected("expected the closing quote but found", "; a name is an identifier");
    } else if (c == '.' && take("...")) {
      at = start;
      if (!is_pattern_) return refuse_unranked(*this, at, 3);
      if (has_ellipsis_) return fail({errc::syntax, "found a second", "", at, 3});
      at += 3;
      is_ellipsis = has_ellipsis_ = true;
      return true;
    } else {
      return take_unnamed();
    }
    const std::size_t end_of_name = at;
    const char after = skip_space();
    is_bare = after != '=' && after != ':';
    if (is_bare) {
      at = end_of_name;
      extent = dynamic;
      return true;
    }
    if (is_layout_) return expected("expected ',' or the end but found", "; this list is names only");
    ++at;
    return take_extent("expected an extent but found");
  }

  /// Skips the `_` of CuTe's `_128`, unless that is given an extent, and so is a name.
  constexpr bool skip_cute_mark() noexcept {
    const bool is_integer = is_cute_integer({text + start, take_word()});
    const char after = skip_space();
    const bool is_extent = is_integer && after != '=' && after != ':' && !is_layout_;
    at = is_extent ? start + 1 : start;
    return is_extent;
  }

  /// Looks ahead from just after an opening quote.
  [[nodiscard]] constexpr bool is_quoted_name() const noexcept {
    scanner ahead = *this;
    name_ref ignored;
    return starts_name(peek()) && ahead.take_name(ignored) && ahead.take_quote() && !continues_name(ahead.peek());
  }

  constexpr bool take_expression() noexcept {
    const std::size_t end = is_layout_ ? 0 : end_of_expression(*this);
    if (end == 0) return false;
    start = at;
    at = end;
    return give_unknown();
  }

  constexpr bool give_unknown() noexcept {
    name.key = no_name;
    extent = dynamic;
    is_bare = is_ellipsis = false;
    return true;
  }

  constexpr bool take_unnamed() noexcept {
    skip_space();
    if (is_layout_) return expected("expected a name but found", "; this list is names only");
    start = at;
    name.key = no_name;
    is_bare = false;
    return take_extent(separator_ == 'x' ? "expected an extent but found" : "expected a name or an extent but found");
  }

  [[nodiscard]] constexpr bool is_none() const noexcept {
    return peek() == 'N' && peek(1) == 'o' && peek(2) == 'n' && peek(3) == 'e' && !continues_name(peek(4));
  }

  DIMLIT_DETAIL_PARSER_STEP constexpr bool take_extent(const char* expectation) noexcept {
    const char c = skip_space();
    if (c >= '0' && c <= '9') return take_number(extent);
    extent = dynamic;
    if (c == '?' || is_none()) {
      at += c == '?' ? 1 : 4;
      return true;
    }
    const std::size_t first = at;
    if ((take("-") || take("\xE2\x88\x92")) && is_digit(peek())) {
      const std::size_t digits = at;
      while (is_digit(peek())) ++at;
      if (at - digits == 1 && text[digits] == '1') return true;
      return fail({errc::negative_extent, "negative extent", "; only -1 means unknown", first, at - first});
    }
    at = first;
    return expected(expectation);
  }

  /// `is_product` has checked the parts.
  DIMLIT_DETAIL_PARSER_STEP constexpr bool next_in_product() noexcept {
    if (has_started_ && !take_times()) return finish();
    has_started_ = true;
    if (!is_capital(peek())) return take_unnamed();
    start = at++;
    name.key = static_cast<name_key>(text[start]);
    extent = dynamic;
    is_bare = true;
    return true;
  }

  /// Inside `tensor<>`, each extent is followed by `x`, and an element type comes last.
  DIMLIT_DETAIL_PARSER_STEP constexpr bool next_in_type() noexcept {
    char c = skip_space();
    if (separator_ == 'x') {
      if (c == '>') return finish();
      if (!take_times()) return expected("expected 'x' but found");
      c = skip_space();
    }
    separator_ = 'x';
    if (is_digit(c) || c == '?' || c == '-') return take_unnamed();
    return skip_element_type(*this) && finish();
  }

  const char* closers_ = "";
  list_kind kind_ = list_kind::plain;
  std::size_t letters_end_ = 0;
  bool is_layout_;
  bool is_pattern_;
  bool has_started_ = false;
  char separator_ = '\0';  ///< `,` or `x`, once one has been met. A space counts as `,`.
  bool allows_times_ = false;
  bool has_ellipsis_ = false;
};
}  // namespace dimlit::detail
