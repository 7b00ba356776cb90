#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/operations/nested_axis.hpp>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/slice.hpp>

namespace dimlit::detail {
/// Along a nested dimension, the step decides the result's modes. So unless the types give it, it must be 1.
template <bool HasStaticStep>
struct slice_mapping_rule : gives_submapping {
  static constexpr const char* name = "slice";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const axis_ref& along, const input_number& start,
                              const input_number& stop, const input_number& given_step) noexcept {
    const Number length = slice_rule::apply(context, mapping, along, start, stop, given_step);
    if (context.failed()) return;
    const std::size_t axis = find_axis(mapping, along);
    const Number step = context.value(given_step);
    if (Number sign = context.at_run_time(step, smaller(step.least, 0), INT64_MAX);
        !context.is_signed() && !context.at_least(sign, 0)) {
      context.fail(errc::overflow) << "the step " << step
                                   << " needs negative offsets, which an unsigned index type lacks";
    }
    const Number first = context.slice_bound(modes.axes[axis].size, context.value(start), step);
    push_slice(out, mapping, modes, axis, first, length, step);
  }

  /// Pushes the modes of `length` indices of one dimension, and of the others whole.
  template <class Number>
  static constexpr void push_slice(mode_list<Number>& out, const mapping_ref& mapping, const mode_list<Number>& modes,
                                   std::size_t axis, Number first, const Number& length, Number step) noexcept {
    rule_context<Number>& context = out.context;
    // The products are sure to fit only if they are used.
    axis_set sliced;
    sliced.insert(axis);
    const Number empty = is_empty(context, mapping, sliced);
    const Number used = context.select(empty, 0, length);
    first = context.select(context.may_be_less(0, used), first, 0);
    if (modes.is_nested(axis)) {
      if (!HasStaticStep && !context.holds(context.either(context.is_less(used, 2), context.is_equal(step, 1)))) {
        return refuse_nested(modes, axis);
      }
      step = HasStaticStep ? larger(step.least, -INT64_MAX) : 1;
      first = context.larger(first, 0);
      check_blocks(modes, axis, first, used, step.least);
    }
    out.origin = offset_along(modes, axis, first);
    for (std::size_t other = 0; other != modes.rank; ++other) {
      other == axis ? push_steps(out, modes, axis, step, length, empty) : out.extend(modes, other);
      out.close();
    }
  }

 private:
  /// For each size of block, the slice must start within a step of a block's edge, or stay inside one block.
  template <class Number>
  static constexpr void check_blocks(const mode_list<Number>& modes, std::size_t axis, const Number& first,
                                     const Number& length, std::int64_t step) noexcept {
    rule_context<Number>& context = modes.context;
    const std::int64_t pace = larger(step, -step);
    for (mode_span<Number> inner = modes.axes[axis]; inner.last != inner.first; --inner.last) {
      const Number block = modes.block(inner);
      Number behind = context.remainder(first, block);
      if (step < 0) behind = context.subtract(context.subtract(block, 1), behind);
      const Number room = context.divide_up(context.larger(context.subtract(block, behind), 0), pace);
      const Number stays = context.negation(context.is_less(room, length));
      if (!context.holds(context.either(context.is_less(behind, pace), stays))) refuse_nested(modes, axis);
    }
  }
};
}  // namespace dimlit::detail
