#pragma once

#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct unfold_rule : gives_shape {
  static constexpr const char* name = "unfold";
  using on_mappings = struct unfold_mapping_rule;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                              const input_number& given_size, const input_number& given_step) noexcept {
    const std::size_t axis = context.find(shape, along);
    const Number size = at_least(context, "the size", context.extent(given_size), 0);
    const Number step = at_least(context, "the step", context.extent(given_step, 1), 1);
    if (context.failed()) return;
    Number room = context.subtract(context.at(shape, axis).extent, size);
    if (!context.at_least(room, 0)) {
      context.fail(errc::empty_window) << "a window of " << size << " does not fit in " << context.at(shape, axis);
      return;
    }
    append_with(context, shape, axis, context.add(context.divide_down(room, step), 1));
    context.append({size});
  }
};
}  // namespace detail

/// PyTorch's unfold, which slides a window along one dimension. That then counts the windows, and a new last one runs
/// inside each.
template <detail::axis_literal Axis, std::int64_t Size, std::int64_t Step = 1, detail::forwarded_operand S>
[[nodiscard]] constexpr auto unfold(S&& s) {
  return detail::run<detail::unfold_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{},
                                          detail::fixed_number<Size>{}, detail::fixed_number<Step>{});
}

/// `unfold`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Size, std::int64_t Step = 1, detail::forwarded_operand S>
constexpr auto try_unfold(S&& s) {
  return detail::try_run<detail::unfold_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{},
                                              detail::fixed_number<Size>{}, detail::fixed_number<Step>{});
}

/// PyTorch's unfold, with a size and a step that are chosen at run time.
template <detail::axis_literal Axis, detail::forwarded_operand S, detail::extent_like Size,
          detail::extent_like Step = detail::fixed_number<1>>
[[nodiscard]] constexpr auto unfold(S&& s, Size size, Step step = {}) {
  return detail::run<detail::unfold_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{}, size,
                                          step);
}

/// `unfold`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::forwarded_operand S, detail::extent_like Size,
          detail::extent_like Step = detail::fixed_number<1>>
constexpr auto try_unfold(S&& s, Size size, Step step = {}) {
  return detail::try_run<detail::unfold_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Axis>{}, size,
                                              step);
}

/// PyTorch's unfold, along an axis that is chosen at run time.
template <detail::any_operand S, detail::extent_like Size, detail::extent_like Step = std::int64_t>
[[nodiscard]] constexpr auto unfold(S&& s, const detail::axis_ref& axis, Size size, Step step = 1) {
  return detail::run<detail::unfold_rule>({}, detail::operand(static_cast<S&&>(s)), axis, size, step);
}

/// `unfold`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_like Size, detail::extent_like Step = std::int64_t>
constexpr auto try_unfold(S&& s, const detail::axis_ref& axis, Size size, Step step = 1) {
  return detail::try_run<detail::unfold_rule>(detail::operand(static_cast<S&&>(s)), axis, size, step);
}

DIMLIT_DETAIL_BY_VALUE(unfold, (detail::axis_literal Axis, std::int64_t... Numbers, ), (Axis, Numbers...))
}  // namespace dimlit
