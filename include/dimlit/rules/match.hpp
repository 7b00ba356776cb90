#pragma once
#include <cstddef>
#include <dimlit/rules/label_solver.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// Checks shapes against a signature, and gives each label's extent in the order of first use.
struct match_rule : gives_shape {
  static constexpr const char* name = "match";
  static constexpr kinds then_takes = gives_shape::then_takes | kind::mapping_or_view;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, text_ref text, const auto&... shapes) noexcept {
    const bool has_operators = signature<Number>::has_operators(text);
    pattern labels = has_operators ? signature<Number>{text}.tokens() : pattern{text, false};
    labels.read_empty_groups_as_ones();
    for (std::size_t i = 0; i < labels.count(); ++i) {
      if (labels.is(i, token_kind::open) || labels.is(i, token_kind::close) || labels.is(i, token_kind::arrow)) {
        labels.fail_at(i, errc::syntax, "expected a label, a number, '_' or '...' but found");
      }
    }
    labelled_operand operands[] = {{&shapes}...};
    if (!accept(context, labels) || !bind_operands(context, labels, labels.count(), operands)) return;
    label_solver<Number> found{context, labels, operands, sizeof...(shapes)};
    for (const labelled_operand& operand : operands) {
      for (std::size_t i = operand.first; i < operand.last; ++i) {
        if (labels.is(i, token_kind::number)) {
          same_extent(context, operand.at(context, labels, i), dimension<Number>{labels.value(i)});
        } else if (labels.is(i, token_kind::label) && labels.find(labels.spelling(i), 0, i) == i) {
          const dimension<Number> extent = resolve_label(context, labels, labels.spelling(i), operands, false);
          has_operators ? found.give(extent) : void(context.append(extent));
        }
      }
    }
    if (has_operators) found.solve_and_append();
  }
};
}  // namespace detail

/// Checks shapes or views against a signature such as `B M K, K N, N` or `*batch T+1, #T`, and gives the extent of each
/// label.
template <detail::literal Pattern, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto match(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::match_rule>({}, detail::constant<Pattern>{}, first, rest...);
}

/// `match`, returning its error in place of raising it.
template <detail::literal Pattern, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_match(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::match_rule>(detail::constant<Pattern>{}, first, rest...);
}

/// Checks shapes or views against a signature that is chosen at run time.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto match(detail::text_ref pattern, DIMLIT_DETAIL_IN(First) first,
                                   DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::match_rule>({}, pattern, first, rest...);
}

/// `match`, returning its error in place of raising it.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_match(detail::text_ref pattern, DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::match_rule>(pattern, first, rest...);
}
}  // namespace dimlit
