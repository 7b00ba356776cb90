#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct repeat_rule : gives_shape {
  static constexpr const char* name = "repeat";
  using on_distributions = struct repeat_distribution_rule;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                              const input_number& times) noexcept {
    const std::size_t axis = context.find(shape, along);
    const Number count = at_least(context, "the number of repeats", context.extent(times), 0);
    if (axis != not_found) append_with(context, shape, axis, context.multiply(context.at(shape, axis).extent, count));
  }
};
}  // namespace detail

/// Multiplies one extent.
template <detail::axis_literal Axis, std::int64_t Times, detail::any_operand S>
[[nodiscard]] constexpr auto repeat(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::repeat_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Times>{});
}

/// `repeat`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Times, detail::any_operand S>
constexpr auto try_repeat(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::repeat_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Times>{});
}

/// Multiplies one extent by a number that is chosen at run time.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Times>
[[nodiscard]] constexpr auto repeat(DIMLIT_DETAIL_IN(S) s, Times times) {
  return detail::run<detail::repeat_rule>({}, s, detail::constant<Axis>{}, times);
}

/// `repeat`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Times>
constexpr auto try_repeat(DIMLIT_DETAIL_IN(S) s, Times times) {
  return detail::try_run<detail::repeat_rule>(s, detail::constant<Axis>{}, times);
}

/// Multiplies the extent of an axis that is chosen at run time.
template <detail::any_operand S, detail::extent_like Times>
[[nodiscard]] constexpr auto repeat(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Times times) {
  return detail::run<detail::repeat_rule>({}, s, axis, times);
}

/// `repeat`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_like Times>
constexpr auto try_repeat(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Times times) {
  return detail::try_run<detail::repeat_rule>(s, axis, times);
}
}  // namespace dimlit
