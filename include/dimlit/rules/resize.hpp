#pragma once

#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct resize_rule : gives_shape {
  static constexpr const char* name = "resize";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                              const input_number& numerator, const input_number& denominator) noexcept {
    const std::size_t axis = context.find(shape, along);
    const Number times = at_least(context, "the numerator", context.extent(numerator, 1), 1);
    const Number parts = at_least(context, "the denominator", context.extent(denominator, 1), 1);
    if (axis == not_found) return;
    append_with(context, shape, axis,
                context.divide_down(context.multiply(context.at(shape, axis).extent, times), parts));
  }
};
}  // namespace detail

/// Scales one extent by a fraction, and rounds down, as ONNX's Resize does.
template <detail::axis_literal Axis, std::int64_t Numerator, std::int64_t Denominator = 1, detail::any_operand S>
[[nodiscard]] constexpr auto resize(DIMLIT_DETAIL_IN(S) s) {
  using axis = detail::constant<Axis>;
  return detail::run<detail::resize_rule>({}, s, axis{}, detail::fixed_number<Numerator>{},
                                          detail::fixed_number<Denominator>{});
}

/// `resize`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Numerator, std::int64_t Denominator = 1, detail::any_operand S>
constexpr auto try_resize(DIMLIT_DETAIL_IN(S) s) {
  using axis = detail::constant<Axis>;
  return detail::try_run<detail::resize_rule>(s, axis{}, detail::fixed_number<Numerator>{},
                                              detail::fixed_number<Denominator>{});
}

/// Scales one extent by a fraction that is chosen at run time.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Numerator,
          detail::extent_like Denominator = detail::fixed_number<1>>
[[nodiscard]] constexpr auto resize(DIMLIT_DETAIL_IN(S) s, Numerator numerator, Denominator denominator = {}) {
  return detail::run<detail::resize_rule>({}, s, detail::constant<Axis>{}, numerator, denominator);
}

/// `resize`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Numerator,
          detail::extent_like Denominator = detail::fixed_number<1>>
constexpr auto try_resize(DIMLIT_DETAIL_IN(S) s, Numerator numerator, Denominator denominator = {}) {
  return detail::try_run<detail::resize_rule>(s, detail::constant<Axis>{}, numerator, denominator);
}

/// Scales the extent of an axis that is chosen at run time.
template <detail::any_operand S, detail::extent_like Numerator, detail::extent_like Denominator = std::int64_t>
[[nodiscard]] constexpr auto resize(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Numerator numerator,
                                    Denominator denominator = 1) {
  return detail::run<detail::resize_rule>({}, s, axis, numerator, denominator);
}

/// `resize`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_like Numerator, detail::extent_like Denominator = std::int64_t>
constexpr auto try_resize(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Numerator numerator,
                          Denominator denominator = 1) {
  return detail::try_run<detail::resize_rule>(s, axis, numerator, denominator);
}
}  // namespace dimlit
