#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/modes/mode_list.hpp>

// What slicing, tiling and splitting do to a dimension that may have several modes.
namespace dimlit::detail {
/// The offset of a valid index of one dimension.
template <class Number>
constexpr Number offset_along(const mode_list<Number>& modes, std::size_t axis, Number index) noexcept {
  rule_context<Number>& context = modes.context;
  const std::int64_t largest = context.largest();
  Number total = 0;
  for (std::size_t place = modes.axes[axis].first; place != modes.axes[axis].last; ++place) {
    const Number extent = context.larger(modes.modes[place].extent, 1);
    const Number digit = context.remainder(index, extent);
    total = context.add_within(total, context.multiply_within(digit, modes.modes[place].stride, largest), largest);
    index = context.divide_down(index, extent);
  }
  return context.add_within(total, context.multiply_within(index, modes.outer(axis).stride, largest), largest);
}

/// Pushes the modes that count a dimension's indices in steps, up to but not including the last. Each block that is
/// passed must be a multiple or a divisor of the step. Returns the step that is left for the last mode, or 0 after a
/// failure.
template <class Number>
constexpr std::int64_t push_inner_steps(mode_list<Number>& out, const mode_list<Number>& modes, std::size_t axis,
                                        std::int64_t step) noexcept {
  rule_context<Number>& context = out.context;
  if (modes.is_empty().is(1)) step = 1;  // No step is ever taken.
  for (std::size_t place = modes.axes[axis].first; place != modes.axes[axis].last; ++place) {
    const auto& [extent, stride] = modes.modes[place];
    const bool is_unit = step == 1 || step == -1;
    if (extent.known() && extent.value() != 0 && step % extent.value() == 0) {
      step /= extent.value();
    } else if (is_unit || (extent.known() && extent.value() % step == 0)) {
      out.push(context.divide_down(extent, larger(step, -step)),
               scaled_stride(context, stride, step, is_unit ? 1 : context.negation(modes.is_empty())));
      step = step < 0 ? -1 : 1;
    } else {
      refuse_nested(modes, axis);
      return 0;
    }
  }
  return step;
}

/// Pushes the modes of `count` indices of a dimension that lie `step` apart.
template <class Number>
constexpr void push_steps(mode_list<Number>& out, const mode_list<Number>& modes, std::size_t axis, Number step,
                          const Number& count, const Number& empty) noexcept {
  rule_context<Number>& context = out.context;
  if (modes.is_nested(axis)) step = push_inner_steps(out, modes, axis, step.value());
  out.push(1, 0);
  if (context.failed()) return;
  const Number is_used = context.may_be_less(out.block(out.current), context.select(empty, 0, count));
  out.modes[out.current.last].stride = scaled_stride(context, modes.outer(axis).stride, step, is_used);
  out.drop_unused(count.highest());
  out.resize(count);
}
}  // namespace dimlit::detail
