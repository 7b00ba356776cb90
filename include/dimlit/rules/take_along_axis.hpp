#pragma once

#include <cstddef>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct take_along_axis_rule : gives_shape {
  static constexpr const char* name = "take_along_axis";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                              const shape_ref& indices) noexcept {
    const std::size_t taken = context.find(shape, along);
    if (taken == not_found || !same_rank(context, shape, indices)) return;
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const dimension<Number> own = context.at(shape, axis);
      const dimension<Number> given = context.at(indices, axis);
      aligned<Number> both{own};
      if (axis != taken) both.broadcast(context, given);
      context.append(axis != taken ? both.merged()
                                   : dimension<Number>{given.extent, given.name ? given.name : own.name});
    }
  }
};
}  // namespace detail

/// NumPy's take_along_axis: one axis gets the extent that the indices have there, and the others broadcast.
template <detail::axis_literal Axis, detail::any_operand S, detail::any_operand Indices>
[[nodiscard]] constexpr auto take_along_axis(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::run<detail::take_along_axis_rule>({}, s, detail::constant<Axis>{}, indices);
}

/// `take_along_axis`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand S, detail::any_operand Indices>
constexpr auto try_take_along_axis(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::try_run<detail::take_along_axis_rule>(s, detail::constant<Axis>{}, indices);
}

/// NumPy's take_along_axis, along an axis that is chosen at run time.
template <detail::any_operand S, detail::any_operand Indices>
[[nodiscard]] constexpr auto take_along_axis(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis,
                                             DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::run<detail::take_along_axis_rule>({}, s, axis, indices);
}

/// `take_along_axis`, returning its error in place of raising it.
template <detail::any_operand S, detail::any_operand Indices>
constexpr auto try_take_along_axis(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis,
                                   DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::try_run<detail::take_along_axis_rule>(s, axis, indices);
}
}  // namespace dimlit
