#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// As in ONNX, negative padding crops.
struct pad_rule : gives_shape {
  static constexpr const char* name = "pad";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                              const input_number& before, const input_number& after) noexcept {
    const std::size_t axis = context.find(shape, along);
    if (axis == not_found) return;
    const dimension<Number> padded = context.at(shape, axis);
    const Number front = context.extent(before, -INT64_MAX);
    const Number back = context.extent(after, -INT64_MAX);
    Number extent = context.add(padded.extent, context.add(front, back));
    if (!context.at_least(extent, 0)) {
      context.fail(errc::negative_extent)
          << "padding " << padded << " by " << front << " and " << back << " leaves a negative extent";
    }
    append_with(context, shape, axis, extent);
  }
};
}  // namespace detail

/// Adds elements at both ends of one axis. Negative padding crops.
template <detail::axis_literal Axis, std::int64_t Before, std::int64_t After, detail::any_operand S>
[[nodiscard]] constexpr auto pad(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::pad_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Before>{},
                                       detail::fixed_number<After>{});
}

/// `pad`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Before, std::int64_t After, detail::any_operand S>
constexpr auto try_pad(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::pad_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Before>{},
                                           detail::fixed_number<After>{});
}

/// Pads one axis by amounts that are chosen at run time.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Before, detail::extent_like After>
[[nodiscard]] constexpr auto pad(DIMLIT_DETAIL_IN(S) s, Before before, After after) {
  return detail::run<detail::pad_rule>({}, s, detail::constant<Axis>{}, before, after);
}

/// `pad`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Before, detail::extent_like After>
constexpr auto try_pad(DIMLIT_DETAIL_IN(S) s, Before before, After after) {
  return detail::try_run<detail::pad_rule>(s, detail::constant<Axis>{}, before, after);
}

/// Pads an axis that is chosen at run time.
template <detail::any_operand S, detail::extent_like Before, detail::extent_like After>
[[nodiscard]] constexpr auto pad(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Before before, After after) {
  return detail::run<detail::pad_rule>({}, s, axis, before, after);
}

/// `pad`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_like Before, detail::extent_like After>
constexpr auto try_pad(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Before before, After after) {
  return detail::try_run<detail::pad_rule>(s, axis, before, after);
}
}  // namespace dimlit
