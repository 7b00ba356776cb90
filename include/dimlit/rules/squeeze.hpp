#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct squeeze_rule : gives_no_larger_shape {
  static constexpr const char* name = "squeeze";
  using on_mappings = struct squeeze_mapping_rule;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& given) noexcept {
    const std::size_t axis = context.find(shape, given);
    if (axis == not_found) return;
    dimension<Number> dropped = context.at(shape, axis);
    if (!context.equal(dropped.extent, 1)) context.fail(errc::extent_mismatch) << dropped << " is not 1";
    context.append(shape, 0, axis);
    context.append(shape, axis + 1, shape.rank);
  }
};
}  // namespace detail

/// Drops a dimension of extent 1.
template <detail::axis_literal Axis, detail::forwarded_operand S>
[[nodiscard]] constexpr auto squeeze(S&& s) {
  return detail::run<detail::squeeze_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{});
}

/// `squeeze`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::forwarded_operand S>
constexpr auto try_squeeze(S&& s) {
  return detail::try_run<detail::squeeze_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{});
}

/// Drops a dimension of extent 1 that is chosen at run time.
template <detail::any_operand S>
[[nodiscard]] constexpr auto squeeze(S&& s, const detail::axis_ref& axis) {
  return detail::run<detail::squeeze_rule>({}, detail::operand(static_cast<S&&>(s)), axis);
}

/// `squeeze`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_squeeze(S&& s, const detail::axis_ref& axis) {
  return detail::try_run<detail::squeeze_rule>(detail::operand(static_cast<S&&>(s)), axis);
}

DIMLIT_DETAIL_BY_VALUE(squeeze, (detail::axis_literal Axis, ), (Axis))
}  // namespace dimlit
