#pragma once
#include <cstddef>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// The shape of the indices takes the place of one axis.
struct gather_rule : gives_shape {
  static constexpr const char* name = "gather";

  static constexpr void apply(auto& context, const shape_ref& shape, const axis_ref& along,
                              const shape_ref& indices) noexcept {
    const std::size_t axis = context.find(shape, along);
    if (axis == not_found) return;
    context.append(shape, 0, axis);
    context.append(indices, 0, indices.rank);
    context.append(shape, axis + 1, shape.rank);
  }
};
}  // namespace detail

/// Puts the shape of the indices in the place of one axis.
template <detail::axis_literal Axis, detail::any_operand S, detail::any_operand Indices>
[[nodiscard]] constexpr auto gather(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::run<detail::gather_rule>({}, s, detail::constant<Axis>{}, indices);
}

/// `gather`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand S, detail::any_operand Indices>
constexpr auto try_gather(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::try_run<detail::gather_rule>(s, detail::constant<Axis>{}, indices);
}

/// Puts the shape of the indices in the place of an axis that is chosen at run time.
template <detail::any_operand S, detail::any_operand Indices>
[[nodiscard]] constexpr auto gather(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis,
                                    DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::run<detail::gather_rule>({}, s, axis, indices);
}

/// `gather`, returning its error in place of raising it.
template <detail::any_operand S, detail::any_operand Indices>
constexpr auto try_gather(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, DIMLIT_DETAIL_IN(Indices) indices) {
  return detail::try_run<detail::gather_rule>(s, axis, indices);
}
}  // namespace dimlit
