#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/syntax/dimension_reader.hpp>
#include <dimlit/syntax/pattern.hpp>

namespace dimlit::detail {
/// A pattern of einops, checked for all that does not depend on a shape. Each side is a list of items: a label, `1`,
/// an ellipsis, or a group of those in brackets.
class rearrangement : public pattern {
 public:
  constexpr explicit rearrangement(text_ref source_text) noexcept
      : pattern(source_text, false), arrow_(find(token_kind::arrow, 0, count())) {
    if (arrow_ == count()) {
      fail_at(arrow_, errc::syntax, "expected '->' but found");
      return;
    }
    check_side(0, arrow_, arrow_ + 1, count());
    check_side(arrow_ + 1, count(), 0, arrow_);
  }

  [[nodiscard]] constexpr std::size_t arrow() const noexcept { return arrow_; }
  [[nodiscard]] constexpr bool has_ellipsis() const noexcept { return find(token_kind::ellipsis, 0, arrow_) != arrow_; }

  /// The token after the item that starts at `first`.
  [[nodiscard]] constexpr std::size_t item_end(std::size_t first) const noexcept {
    return (is(first, token_kind::open) ? find(token_kind::close, first, count()) : first) + 1;
  }

  /// How many items of the input are not an ellipsis.
  [[nodiscard]] constexpr std::size_t fixed_rank() const noexcept {
    std::size_t rank = 0;
    for (std::size_t item = 0; item < arrow_; item = item_end(item)) rank += is(item, token_kind::ellipsis) ? 0U : 1U;
    return rank;
  }

  struct place {
    std::size_t item;
    std::size_t axis;
  };

  /// The input item that holds a token, and its first axis in a shape of this rank.
  [[nodiscard]] constexpr place locate(std::size_t token_index, std::size_t rank) const noexcept {
    place found{0, 0};
    for (; item_end(found.item) <= token_index; found.item = item_end(found.item)) {
      found.axis += is(found.item, token_kind::ellipsis) ? rank - fixed_rank() : 1;
    }
    return found;
  }

  /// The input's token for a label or an ellipsis of the output.
  [[nodiscard]] constexpr std::size_t origin(std::size_t token_index) const noexcept {
    return is(token_index, token_kind::label) ? find(spelling(token_index), 0, arrow_)
                                              : find(token_kind::ellipsis, 0, arrow_);
  }

 private:
  constexpr void check_side(std::size_t first, std::size_t last, std::size_t other_first,
                            std::size_t other_last) noexcept {
    bool in_group = false;
    for (std::size_t i = first; i < last; ++i) {
      if (is(i, token_kind::label)) {
        if (find(spelling(i), first, i) != i) fail_at(i, errc::repeated_name, "repeated label");
        if (find(spelling(i), other_first, other_last) == other_last) {
          fail_at(i, errc::unknown_name, "only one side has the label");
        }
      } else if (is(i, token_kind::ellipsis)) {
        if (in_group && first == 0) fail_at(i, errc::syntax, "the input cannot group");
        if (find(token_kind::ellipsis, other_first, other_last) == other_last)
          fail_at(i, errc::syntax, "only one side has");
      } else if (is(i, in_group ? token_kind::close : token_kind::open)) {
        in_group = !in_group;
      } else if (!is(i, token_kind::number) || value(i) != 1) {
        fail_at(i, errc::syntax,
                in_group ? "expected a label, 1 or ')' but found" : "expected a label, 1 or '(' but found");
      }
    }
    if (in_group) fail_at(last, errc::syntax, "expected ')' but found");
    only_ellipsis(first, last);
  }

  std::size_t arrow_;
};

/// The extent that text such as `p=16, q=16` gives a label, or `dynamic`.
[[nodiscard]] constexpr std::int64_t given_extent(text_ref sizes, const name_ref& label) noexcept {
  for (dimension_reader in{sizes.data, sizes.size, grammar::shape}; in.next();) {
    if (in.name == label) return in.extent;
  }
  return dynamic;
}
}  // namespace dimlit::detail
