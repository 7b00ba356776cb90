#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/errors/error.hpp>
#include <dimlit/errors/quote.hpp>
#include <dimlit/errors/sentence.hpp>
#include <dimlit/support/text_ref.hpp>

namespace dimlit::detail {
/// Where and why a text was refused. It becomes a sentence only if someone asks.
struct text_fault {
  errc code{};
  const char* cause = nullptr;  ///< Precedes the offending text. Null if there is no fault.
  const char* remedy = "";
  std::size_t offset = 0;
  std::size_t size = 0;    ///< 0 for the one character at `offset`.
  std::int64_t limit = 0;  ///< Ends the remedy, unless it is 0.
};

struct fault_in_text {
  text_fault fault;
  text_ref text;

  constexpr void print(auto out) const noexcept {
    if (text.size > max_text_size) {
      out << "the text " << quoted{text, '"'} << " is too long; the limit is " << max_text_size << " bytes";
      return;
    }
    const auto character_size = [&](std::size_t at) {
      const std::size_t size = decode_utf8(text.data + at, text.size - at).size;
      return size == 0 ? 1 : size;
    };
    std::size_t column = 1;
    const bool has_byte_order_mark = text.size >= 3 && decode_utf8(text.data, text.size).value == 0xFEFF;
    for (std::size_t at = has_byte_order_mark ? 3 : 0; at < fault.offset; at += character_size(at)) ++column;
    out << fault.cause << " ";
    if (fault.offset == text.size) {
      out << "the end";
    } else {
      out << quoted{{text.data + fault.offset, fault.size != 0 ? fault.size : character_size(fault.offset)}};
    }
    out << " at column " << column << " of " << quoted{text, '"', fault.offset} << fault.remedy;
    if (fault.limit != 0) out << fault.limit;
  }
};

/// The tokens that every grammar shares. Literals are parsed by the compiler, where each call is slow, so the loops
/// over ASCII call nothing.
struct scanner {
  const char* text;
  std::size_t size;
  std::size_t at = 0;
  text_fault fault{};

  constexpr scanner(const char* first, std::size_t count) noexcept : text(first), size(count) {
    if (count > max_text_size) {
      fault = {errc::limit_exceeded, "too long"};
      size = 0;
    }
  }

  [[nodiscard]] constexpr char peek(std::size_t ahead = 0) const noexcept {
    return at + ahead < size ? text[at + ahead] : '\0';
  }

  /// Records the first fault, and returns false.
  constexpr bool fail(const text_fault& found) noexcept {
    if (fault.cause == nullptr) fault = found;
    return false;
  }

  /// `what` ends in "but found".
  constexpr bool expected(const char* what, const char* remedy = "") noexcept {
    return fail({errc::syntax, what, remedy, at});
  }

  DIMLIT_DETAIL_PARSER_STEP constexpr bool take(const char* wanted) noexcept {
    std::size_t count = 0;
    for (; wanted[count] != '\0'; ++count) {
      if (peek(count) != wanted[count]) return false;
    }
    at += count;
    return true;
  }

  /// Takes a token after any space, or fails as `expected` does.
  constexpr bool expect(const char* token, const char* cause) noexcept {
    skip_space();
    return take(token) || expected(cause);
  }

  /// Skips white space, including the no-break, thin and zero-width kinds and a byte-order mark. Returns what follows.
  DIMLIT_DETAIL_INLINE constexpr char skip_space() noexcept {
    for (; at < size; ++at) {
      const char c = text[at];
      if (c > ' ' && c <= '~') return c;
      if (c != ' ') return skip_rare_space();
    }
    return '\0';
  }

  DIMLIT_DETAIL_OUTLINE constexpr char skip_rare_space() noexcept {
    while (at < size) {
      const code_point wide = decode_utf8(text + at, size - at);
      const std::uint32_t v = wide.value;
      const bool is_ascii_space = v == ' ' || (v >= '\t' && v <= '\r');
      if (!is_ascii_space && v != 0xA0 && (v < 0x2000 || v > 0x200B) && v != 0x202F && v != 0x3000 && v != 0xFEFF)
        return text[at];
      at += wide.size;
    }
    return '\0';
  }

  /// Takes a straight or curly quotation mark.
  DIMLIT_DETAIL_PARSER_STEP constexpr bool take_quote() noexcept {
    return take("'") || take("\"") || take("\xE2\x80\x98") || take("\xE2\x80\x99") || take("\xE2\x80\x9C") ||
           take("\xE2\x80\x9D");
  }

  /// Skips text in quotation marks, which must start here. A straight mark ends only at its like, unless escaped.
  DIMLIT_DETAIL_PARSER_STEP constexpr bool skip_quoted() noexcept {
    const char mark = peek();
    const bool is_straight = mark == '"' || mark == '\'';
    take_quote();
    for (; at < size; ++at) {
      if ((text[at] == mark || !is_straight) && take_quote()) return true;
      if (text[at] == '\\' && at + 1 < size) ++at;
    }
    return expected("expected the closing quote but found");
  }

  /// Takes letters, digits and underscores, and returns how many.
  DIMLIT_DETAIL_INLINE constexpr std::size_t take_word() noexcept {
    const std::size_t start = at;
    std::size_t end = start;
    for (; end < size; ++end) {
      const char c = text[end];
      if ((c < 'a' || c > 'z') && !continues_name(c))
        break;  // Most characters need no call for the compiler to evaluate.
    }
    at = end;
    return end - start;
  }

  /// Takes an identifier, which must start here. `_` gives no name.
  DIMLIT_DETAIL_INLINE constexpr bool take_name(name_ref& name) noexcept {
    const std::size_t start = at;
    const std::size_t count = take_word();
    if (count == 1) {
      name.key = text[start] == '_' ? no_name : static_cast<name_key>(text[start]);
      return true;
    }
    if (count > max_name_size) {
      return fail(
          {errc::limit_exceeded, "too many characters in the name", "; the limit is ", start, count, max_name_size});
    }
    name = to_name(text + start, count);
    if (count == 3 && name.text() == text_ref{"ERR", 3}) {
      return fail({errc::syntax, "found", ", which stands for an extent that could not be printed", start, count});
    }
    if (count == 4 && name.text() == text_ref{"None", 4}) {
      return fail({errc::syntax, "expected a name but found", ", which means an unknown extent", start, count});
    }
    return true;
  }

  /// Takes a run of digits, which must start here.
  DIMLIT_DETAIL_PARSER_STEP constexpr bool take_number(std::int64_t& value) noexcept {
    const std::size_t start = at;
    std::size_t end = start;
    std::uint64_t total = 0;
    for (; end < size && text[end] >= '0' && text[end] <= '9'; ++end) {
      if (end - start < 19) total = total * 10 + static_cast<unsigned>(text[end] - '0');
    }
    const std::size_t count = end - start;
    at = end;
    value = static_cast<std::int64_t>(total);
    if (count > 1 && text[start] == '0') {
      // Otherwise 1,024 would pass as the two extents 1 and 24.
      return fail({errc::syntax, "leading zero in", "; write numbers without padding or grouping", start, count});
    }
    if (count > 19 || value < 0) {
      return fail({errc::overflow, "too large a number", "; the limit is ", start, count, INT64_MAX});
    }
    return true;
  }
};
}  // namespace dimlit::detail
