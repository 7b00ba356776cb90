#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct flatten_rule : gives_no_larger_shape {
  static constexpr const char* name = "flatten";
  using on_mappings = struct flatten_mapping_rule;

  static constexpr void apply(auto& context, const shape_ref& shape, const axis_ref& from,
                              const axis_ref& to) noexcept {
    // As in PyTorch, a scalar flattens like a vector of one element.
    const auto fits_vector = [](const axis_ref& axis) {
      return axis.is_position() && axis_at(axis.position.saturated(), 1) == 0;
    };
    if (shape.rank == 0 && fits_vector(from) && fits_vector(to)) return static_cast<void>(context.append({1}));
    const std::size_t first = context.find(shape, from);
    const std::size_t last = context.find(shape, to);
    if (context.failed()) return;
    if (first > last) {
      context.fail(errc::bad_axis) << "the first axis, " << first << ", comes after the last, " << last << ", in "
                                   << shape;
      return;
    }
    context.append(shape, 0, first);
    context.append({count_elements(context, shape, first, last + 1), first == last ? shape.name(first) : name_ref{}});
    context.append(shape, last + 1, shape.rank);
  }
};
}  // namespace detail

/// Merges the dimensions from the first to the last, inclusive, into one with no name.
template <detail::axis_literal First = detail::first_axis, detail::axis_literal Last = detail::last_axis,
          detail::forwarded_operand S>
[[nodiscard]] constexpr auto flatten(S&& s) {
  return detail::run<detail::flatten_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<First>{},
                                           detail::constant<Last>{});
}

/// `flatten`, returning its error in place of raising it.
template <detail::axis_literal First = detail::first_axis, detail::axis_literal Last = detail::last_axis,
          detail::forwarded_operand S>
constexpr auto try_flatten(S&& s) {
  return detail::try_run<detail::flatten_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<First>{},
                                               detail::constant<Last>{});
}

/// Merges a run of dimensions that is chosen at run time.
template <detail::any_operand S>
[[nodiscard]] constexpr auto flatten(S&& s, const detail::axis_ref& first, const detail::axis_ref& last = -1) {
  return detail::run<detail::flatten_rule>({}, detail::operand(static_cast<S&&>(s)), first, last);
}

/// `flatten`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_flatten(S&& s, const detail::axis_ref& first, const detail::axis_ref& last = -1) {
  return detail::try_run<detail::flatten_rule>(detail::operand(static_cast<S&&>(s)), first, last);
}

DIMLIT_DETAIL_BY_VALUE_IF(flatten, (detail::axis_literal... Axes, ), (Axes...), sizeof...(Given) == 1)
}  // namespace dimlit
