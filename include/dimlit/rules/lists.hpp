#pragma once
#include <array>
#include <dimlit/engine/arguments.hpp>

// Wherever a function takes a list, one parameter takes every spelling of it. Its type defaults to `number_list` or
// `axis_list`, so that braces fit, and `listed` gives the rule one of the forms that it reads: text, a range or a
// shape.
namespace dimlit::detail {
/// Integers or expressions.
template <class Range>
concept extent_range = integer_range<Range> || requires { typename Range::detail_expressions_tag; } ||
                       (requires(const Range& range) { std::size(range); } && expression_like<element_of<Range>>);

/// One axis, a range of them, or text that lists names.
template <class T>
concept axes_operand = axis_like<T> || axis_range<T>;

/// A range of extents, or text that lists them.
template <class T>
concept extent_list = extent_range<T> || text_like<T>;

/// One range of extents, or extents as separate arguments.
template <class First, class... More>
concept extent_arguments =
    (extent_range<First> && sizeof...(More) == 0) || (extent_like<First> && all_of({extent_like<More>...}));

template <class List>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr decltype(auto) listed(const List& given) noexcept {
  if constexpr (text_like<List>) {
    return text_ref{given};
  } else if constexpr (integer_like<List>) {
    return std::array<number, 1>{given};
  } else {
    return given;  // NOLINT(bugprone-return-const-ref-from-parameter): it is used within the caller's expression
  }
}
}  // namespace dimlit::detail
