#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/syntax/scanner.hpp>

namespace dimlit::detail {
enum class token_kind : std::uint8_t {
  label,
  wildcard,
  number,
  ellipsis,
  open,
  close,
  comma,
  arrow,
  stretchy,    ///< `#n`, in `match`.
  expression,  ///< `T+1`, in `match`.
  end
};

struct token {
  token_kind kind;
  std::uint8_t size;
  std::uint16_t offset;
};

/// The tokens of an `einsum`, `rearrange` or `match` pattern. Which may stand where is for each rule to say.
class pattern : public scanner {
 public:
  static constexpr std::size_t max_tokens = 255;

  /// A space between any two labels makes every word one label. Without one, words may be split into letters:
  ///   text        splits_any_word (einsum)   otherwise
  ///   "row col"   row, col                   row, col
  ///   "ij,JK"     i, j, J, K                 ij, J, K
  constexpr pattern(text_ref source, bool splits_any_word) noexcept
      : scanner(source.data, source.size), source_(source) {
    const bool has_words = has_spaced_labels(splits_any_word);
    for (char c = skip_space(); at < size && fault.cause == nullptr; c = skip_space()) {
      const std::size_t start = at;
      name_ref name;
      std::int64_t value = 0;
      if (starts_name(c) && !has_words && splits(splits_any_word)) {
        for (; starts_name(peek()); ++at) push(peek() == '_' ? token_kind::wildcard : token_kind::label, at, 1);
      } else if (starts_name(c)) {
        if (take_name(name)) push(name ? token_kind::label : token_kind::wildcard, start, at - start);
      } else if (is_digit(c)) {
        if (take_number(value)) push(token_kind::number, start, at - start);
        if (starts_name(peek())) expected("expected a space after the number but found");
      } else if (take("...") || take("\xE2\x80\xA6")) {
        push(token_kind::ellipsis, start, 3);
      } else if (take("->")) {
        push(token_kind::arrow, start, 2);
      } else if (c == '(' || c == ')' || c == ',') {
        push(c == '(' ? token_kind::open : c == ')' ? token_kind::close : token_kind::comma, at++, 1);
      } else {
        expected("expected a label but found");
      }
    }
    finish();
  }

  [[nodiscard]] constexpr text_ref source() const noexcept { return source_; }
  [[nodiscard]] constexpr std::size_t count() const noexcept { return count_; }
  [[nodiscard]] constexpr token_kind kind(std::size_t i) const noexcept { return tokens_[i].kind; }
  [[nodiscard]] constexpr bool is(std::size_t i, token_kind wanted) const noexcept { return kind(i) == wanted; }
  [[nodiscard]] constexpr text_ref spelling(std::size_t i) const noexcept {
    return {text + tokens_[i].offset, tokens_[i].size};
  }
  [[nodiscard]] constexpr name_ref name(std::size_t i) const noexcept { return to_name(spelling(i)); }

  [[nodiscard]] constexpr std::int64_t value(std::size_t i) const noexcept {
    if (spelling(i).data[0] == '(') return 1;
    scanner digits{spelling(i).data, spelling(i).size};
    std::int64_t total = 0;
    digits.take_number(total);
    return total;
  }

  /// Turns each `()` into the number 1.
  constexpr void read_empty_groups_as_ones() noexcept {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      tokens_[kept++] = tokens_[i];
      if (!is(i, token_kind::open) || !is(i + 1, token_kind::close)) continue;
      tokens_[kept - 1].kind = token_kind::number;
      ++i;
    }
    tokens_[kept] = tokens_[count_];
    count_ = kept;
  }

  /// The first token of this kind from `first` up to `last`, or `last`.
  [[nodiscard]] constexpr std::size_t find(token_kind wanted, std::size_t first, std::size_t last) const noexcept {
    while (first < last && kind(first) != wanted) ++first;
    return first;
  }

  /// The first use of a label from `first` up to `last`, or `last`.
  [[nodiscard]] constexpr std::size_t find(text_ref label, std::size_t first, std::size_t last) const noexcept {
    while (first < last && !(is(first, token_kind::label) && spelling(first) == label)) ++first;
    return first;
  }

  constexpr bool fail_at(std::size_t i, errc code, const char* cause, const char* remedy = "") noexcept {
    return fail({code, cause, remedy, tokens_[i].offset, tokens_[i].size});
  }

  /// Refuses a second ellipsis from `first` up to `last`, and returns the first, or `last`.
  constexpr std::size_t only_ellipsis(std::size_t first, std::size_t last) noexcept {
    const std::size_t found = find(token_kind::ellipsis, first, last);
    const std::size_t second = found == last ? last : find(token_kind::ellipsis, found + 1, last);
    if (second != last) fail_at(second, errc::syntax, "found a second");
    return found;
  }

 protected:
  /// With no tokens yet.
  constexpr explicit pattern(text_ref source) noexcept : scanner(source.data, source.size), source_(source) {}

  constexpr void push(token_kind what, std::size_t offset, std::size_t length) noexcept {
    if (count_ == max_tokens) {
      fail({errc::limit_exceeded, "too many labels and signs with", "; the limit is ", offset, length, max_tokens});
    } else {
      tokens_[count_++] = {what, static_cast<std::uint8_t>(length), static_cast<std::uint16_t>(offset)};
    }
  }

  constexpr void finish() noexcept { tokens_[count_] = {token_kind::end, 0, static_cast<std::uint16_t>(size)}; }

 private:
  /// In `einsum`, "... ij" still has letters for labels, as in NumPy.
  constexpr bool has_spaced_labels(bool ignores_ellipsis) noexcept {
    bool found = false;
    bool follows_label = false;
    bool follows_space = false;
    while (at < size && !found) {
      const std::size_t before = at;
      const char c = skip_space();
      follows_space = follows_space || at != before;
      const bool is_label = take_word() != 0 || (!ignores_ellipsis && take("..."));
      found = is_label && follows_label && follows_space;
      if (!is_label) ++at;
      if (c == '(' || c == ')') continue;
      follows_label = is_label;
      follows_space = false;
    }
    at = 0;
    return found;
  }

  [[nodiscard]] constexpr bool splits(bool any_word) const noexcept {
    std::size_t ahead = 0;
    while (is_capital(peek(ahead))) ++ahead;
    return any_word || !continues_name(peek(ahead));
  }

  text_ref source_;
  token tokens_[max_tokens + 1]{};
  std::size_t count_ = 0;
};
}  // namespace dimlit::detail
