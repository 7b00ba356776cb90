#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/syntax/expression_reader.hpp>
#include <dimlit/syntax/pattern.hpp>

namespace dimlit::detail {
/// The tokens of a `match` pattern that has jaxtyping's `*batch`, `#n` or arithmetic. Its labels are words.
/// `*batch` is an ellipsis whose spelling is its name with its marks.
template <class Lazy>
class signature : pattern {
 public:
  [[nodiscard]] static constexpr bool has_operators(text_ref source) noexcept {
    for (std::size_t i = 0; i != source.size && i != max_text_size; ++i) {
      const char c = source.data[i];
      if (c >= 'A' && c != '^') continue;
      const char next = i + 1 == source.size ? '\0' : source.data[i + 1];
      const bool is_call = c == '(' && i != 0 && continues_name(source.data[i - 1]) && continues_name(next);
      if (is_call || c == '*' || c == '#' || c == '+' || c == '/' || c == '%' || c == '^' ||
          (c == '-' && next != '>')) {
        return true;
      }
    }
    return false;
  }

  constexpr explicit signature(text_ref source) noexcept : pattern(source) {
    for (char c = skip_space(); at < size && fault.cause == nullptr; c = skip_space()) {
      const std::size_t start = at;
      if (take("...") || take("\xE2\x80\xA6")) {
        push(token_kind::ellipsis, start, 3);
      } else if (take(",")) {
        push(token_kind::comma, start, 1);
      } else if (take("()")) {
        push(token_kind::number, start, 2);
      } else if (c == '*' || c == '#') {
        take_marked();
      } else if (c == '-' || c == ')') {
        expected("expected a label but found");
      } else {
        take_expression();
      }
    }
    finish();
  }

  [[nodiscard]] constexpr pattern tokens() const noexcept { return *this; }

  // What an `expression_reader` calls.

  constexpr void number(std::int64_t /*value*/) noexcept { ++parts_; }

  constexpr void symbol(text_ref word) noexcept {
    ++parts_;
    scanner name{word.data, word.size};
    name_ref label;
    if (!name.take_name(label) || name.at != word.size) {
      fail({errc::syntax, "expected a label of at most 31 letters, digits or '_' but found", "", at - word.size,
            word.size});
    }
    has_wildcard_ = has_wildcard_ || !label;
  }

  constexpr void apply(op what) noexcept {
    ++parts_;
    is_fraction_ = is_fraction_ || what == op::divide;
  }

 private:
  constexpr void take_marked() noexcept {
    const std::size_t start = at;
    const bool is_run = take("*#") || take("#*") || take("*");
    if (!is_run) ++at;
    const std::size_t word = at;
    name_ref label;
    if (!starts_name(peek())) expected("expected a label after the mark but found");
    if (fault.cause != nullptr || !take_name(label)) return;
    if (is_run) {
      push(token_kind::ellipsis, start, at - start);
    } else {
      push(label ? token_kind::stretchy : token_kind::wildcard, word, at - word);
    }
    const std::size_t end = at;
    if (const char next = skip_space(); at == end && at != size && next != ',')
      expected("expected a space or ',' but found");
  }

  constexpr void take_expression() noexcept {
    const std::size_t start = at;
    parts_ = 0;
    has_wildcard_ = is_fraction_ = false;
    if (!expression_reader<signature>{*this, *this, true}.read()) return;
    if (parts_ == 1 && text[start] != '(') {
      push(has_wildcard_           ? token_kind::wildcard
           : is_digit(text[start]) ? token_kind::number
                                   : token_kind::label,
           start, at - start);
    } else if (is_fraction_ || has_wildcard_) {
      fail({errc::syntax, is_fraction_ ? "found a fraction in" : "found '_' in",
            is_fraction_ ? "; write // to divide" : "", start, at - start});
    } else if (at - start > UINT8_MAX) {
      fail({errc::limit_exceeded, "too many characters in", "; the limit is ", start, at - start, UINT8_MAX});
    } else {
      push(token_kind::expression, start, at - start);
    }
  }

  std::size_t parts_ = 0;
  bool has_wildcard_ = false;
  bool is_fraction_ = false;
};
}  // namespace dimlit::detail
