#pragma once
#include <cstddef>
#include <dimlit/rules/joining.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct concat_rule : gives_shape {
  static constexpr const char* name = "concat";

  static constexpr void apply(auto& context, const axis_ref& along, const auto&... shapes) noexcept {
    with_first_shape(
        context,
        [&](const shape_ref& first) {
          const std::size_t summed = find_in_any(context, first, along, shapes...);
          for (std::size_t axis = 0; axis < first.rank && !context.failed(); ++axis) {
            context.append(join_axis(context, axis, axis == summed, shapes...));
          }
        },
        shapes...);
  }
};
}  // namespace detail

/// Sums the extents along one axis. The others must be equal.
template <detail::axis_literal Axis, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto concat(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::concat_rule>({}, detail::constant<Axis>{}, first, rest...);
}

/// `concat`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_concat(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::concat_rule>(detail::constant<Axis>{}, first, rest...);
}

/// Sums the extents along an axis that is chosen at run time.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto concat(const detail::axis_ref& axis, DIMLIT_DETAIL_IN(First) first,
                                    DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::concat_rule>({}, axis, first, rest...);
}

/// `concat`, returning its error in place of raising it.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_concat(const detail::axis_ref& axis, DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::concat_rule>(axis, first, rest...);
}

/// Sums the extents of a range of shapes along one axis.
template <detail::shape_range Shapes>
[[nodiscard]] constexpr auto concat(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::run<detail::concat_rule>({}, axis, shapes);
}

/// `concat`, returning its error in place of raising it.
template <detail::shape_range Shapes>
constexpr auto try_concat(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::try_run<detail::concat_rule>(axis, shapes);
}
}  // namespace dimlit
