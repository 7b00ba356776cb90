#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// Where a new dimension goes: at a position of the result, or just before a named dimension.
constexpr std::size_t find_gap(auto& context, const shape_ref& shape, const axis_ref& given) noexcept {
  if (given.is_name) return context.find(shape, given);
  const std::size_t axis = axis_at(given.position.saturated(), shape.rank + 1);
  if (axis == not_found) {
    context.fail(errc::bad_axis) << "no axis " << given.position << " among the " << shape.rank + 1 << " that " << shape
                                 << " has with one more";
  }
  return axis;
}

template <class Number>
constexpr void insert_dimension(rule_context<Number>& context, std::size_t rank, std::size_t place,
                                converted<dimension<Number>> added, auto dimension_at) noexcept {
  for (std::size_t axis = 0; axis <= rank && !context.failed(); ++axis) {
    if (axis == place) append_new(context, added);
    if (axis == rank) return;
    const dimension<Number> next = dimension_at(axis);
    if (added.name && next.name == added.name) {
      append_new(context, next);
    } else {
      context.append(next);
    }
  }
}

struct unsqueeze_rule : gives_no_larger_shape {
  static constexpr const char* name = "unsqueeze";
  using on_mappings = struct unsqueeze_mapping_rule;

  static constexpr void apply(auto& context, const shape_ref& shape, const axis_ref& before,
                              text_ref new_name) noexcept {
    const std::size_t place = find_gap(context, shape, before);
    insert_dimension(context, shape.rank, place, {1, read_one_name(context, new_name)},
                     [&](std::size_t axis) { return context.at(shape, axis); });
  }
};
}  // namespace detail

/// Adds a dimension of extent 1 at a position of the result, or before a named dimension.
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, detail::forwarded_operand S>
[[nodiscard]] constexpr auto unsqueeze(S&& s) {
  return detail::run<detail::unsqueeze_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{},
                                             detail::constant<Name>{});
}

/// `unsqueeze`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, detail::forwarded_operand S>
constexpr auto try_unsqueeze(S&& s) {
  return detail::try_run<detail::unsqueeze_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{},
                                                 detail::constant<Name>{});
}

/// Adds a dimension of extent 1 at a place that is chosen at run time.
template <detail::any_operand S>
[[nodiscard]] constexpr auto unsqueeze(S&& s, const detail::axis_ref& axis, detail::text_ref name = {}) {
  return detail::run<detail::unsqueeze_rule>({}, detail::operand(static_cast<S&&>(s)), axis, name);
}

/// `unsqueeze`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_unsqueeze(S&& s, const detail::axis_ref& axis, detail::text_ref name = {}) {
  return detail::try_run<detail::unsqueeze_rule>(detail::operand(static_cast<S&&>(s)), axis, name);
}

DIMLIT_DETAIL_BY_VALUE(unsqueeze, (detail::axis_literal Axis, detail::literal... Name, ), (Axis, Name...))
}  // namespace dimlit
