#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/joining.hpp>
#include <dimlit/rules/unsqueeze.hpp>

namespace dimlit {
namespace detail {
struct stack_rule : gives_shape {
  static constexpr const char* name = "stack";

  static constexpr void apply(auto& context, const axis_ref& before, text_ref new_name,
                              const auto&... shapes) noexcept {
    with_first_shape(
        context,
        [&](const shape_ref& first) {
          std::int64_t count = 0;
          for_each_shape([&](const shape_ref& /*shape*/) { ++count; }, shapes...);
          const std::size_t place =
              before.is_name ? find_in_any(context, first, before, shapes...) : find_gap(context, first, before);
          insert_dimension(context, first.rank, place, {count, read_one_name(context, new_name)},
                           [&](std::size_t axis) { return join_axis(context, axis, false, shapes...); });
        },
        shapes...);
  }
};
}  // namespace detail

/// Adds a dimension that counts equal shapes, at a position of the result or before a named dimension.
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto stack(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::stack_rule>({}, detail::constant<Axis>{}, detail::constant<Name>{}, first, rest...);
}

/// `stack`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_stack(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::stack_rule>(detail::constant<Axis>{}, detail::constant<Name>{}, first, rest...);
}

/// Adds a dimension that counts equal shapes, at a place that is chosen at run time.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto stack(const detail::axis_ref& axis, DIMLIT_DETAIL_IN(First) first,
                                   DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::stack_rule>({}, axis, detail::text_ref{}, first, rest...);
}

/// `stack`, returning its error in place of raising it.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_stack(const detail::axis_ref& axis, DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::stack_rule>(axis, detail::text_ref{}, first, rest...);
}

/// Adds a dimension that counts a range of equal shapes.
template <detail::shape_range Shapes>
[[nodiscard]] constexpr auto stack(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::run<detail::stack_rule>({}, axis, detail::text_ref{}, shapes);
}

/// `stack`, returning its error in place of raising it.
template <detail::shape_range Shapes>
constexpr auto try_stack(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::try_run<detail::stack_rule>(axis, detail::text_ref{}, shapes);
}
}  // namespace dimlit
