#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct slice_rule : gives_no_larger_shape {
  static constexpr const char* name = "slice";

  /// Returns the new extent.
  template <class Number>
  static constexpr Number apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                                const input_number& start, const input_number& stop,
                                const input_number& step) noexcept {
    const std::size_t axis = context.find(shape, along);
    if (axis == not_found) return 0;
    const dimension<Number> sliced = context.at(shape, axis);
    const Number stride = context.value(step);
    if (!context.not_zero(stride)) {
      context.fail(errc::invalid_argument) << "the step along " << sliced << " is 0";
      return 0;
    }
    const Number first = context.value(start);
    const Number length = context.slice_length(sliced.extent, first, context.value(stop), stride);
    append_with(context, shape, axis, length);
    return length;
  }
};

/// A bound of a slice is clamped anyway, so one beyond std::int64_t is no error.
template <extent_like Bound>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto saturate([[maybe_unused]] Bound bound) noexcept {
  if constexpr (expression_like<Bound>) {
    return bound;
  } else if constexpr (integer_constant<Bound>) {
    return fixed_number<number{Bound::value}.saturated()>{};
  } else {
    return number{bound}.saturated();
  }
}

template <bool HasStaticStep>
struct slice_mapping_rule;

/// For a mapping, it matters whether the types give the step.
template <bool HasStaticStep>
struct stepped_slice_rule : slice_rule {
  using on_mappings = slice_mapping_rule<HasStaticStep>;
};
}  // namespace detail

/// Python's `[start:stop:step]` along one axis: bounds count from the end if negative, and are clamped.
template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1,
          detail::forwarded_operand S>
[[nodiscard]] constexpr auto slice(S&& s) {
  using rule = detail::stepped_slice_rule<true>;
  using axis = detail::constant<Axis>;
  return detail::run<rule>({}, detail::operand(static_cast<S&&>(s)), axis{}, detail::fixed_number<Start>{},
                           detail::fixed_number<Stop>{}, detail::fixed_number<Step>{});
}

/// `slice`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1,
          detail::forwarded_operand S>
constexpr auto try_slice(S&& s) {
  return detail::try_run<detail::stepped_slice_rule<true>>(detail::operand(static_cast<S&&>(s)),
                                                           detail::constant<Axis>{}, detail::fixed_number<Start>{},
                                                           detail::fixed_number<Stop>{}, detail::fixed_number<Step>{});
}

/// Python's slice along one axis, with bounds that are chosen at run time.
template <detail::axis_literal Axis, detail::forwarded_operand S, detail::extent_like Start, detail::extent_like Stop,
          detail::extent_like Step = detail::fixed_number<1>>
[[nodiscard]] constexpr auto slice(S&& s, Start start, Stop stop, Step step = {}) {
  using rule = detail::stepped_slice_rule<detail::integer_constant<Step>>;
  return detail::run<rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{}, detail::saturate(start),
                           detail::saturate(stop), detail::saturate(step));
}

/// `slice`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::forwarded_operand S, detail::extent_like Start, detail::extent_like Stop,
          detail::extent_like Step = detail::fixed_number<1>>
constexpr auto try_slice(S&& s, Start start, Stop stop, Step step = {}) {
  return detail::try_run<detail::stepped_slice_rule<detail::integer_constant<Step>>>(
      detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{}, detail::saturate(start), detail::saturate(stop),
      detail::saturate(step));
}

/// Python's slice along an axis that is chosen at run time.
template <detail::any_operand S>
[[nodiscard]] constexpr auto slice(S&& s, const detail::axis_ref& axis, detail::number start, detail::number stop,
                                   detail::number step = 1) {
  return detail::run<detail::stepped_slice_rule<true>>({}, detail::operand(static_cast<S&&>(s)), axis,
                                                       start.saturated(), stop.saturated(), step.saturated());
}

/// `slice`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_slice(S&& s, const detail::axis_ref& axis, detail::number start, detail::number stop,
                         detail::number step = 1) {
  return detail::try_run<detail::stepped_slice_rule<true>>(detail::operand(static_cast<S&&>(s)), axis,
                                                           start.saturated(), stop.saturated(), step.saturated());
}

DIMLIT_DETAIL_BY_VALUE(slice, (detail::axis_literal Axis, std::int64_t... Bounds, ), (Axis, Bounds...))
}  // namespace dimlit
