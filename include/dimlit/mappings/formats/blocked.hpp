#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_mapping.hpp>

namespace dimlit {
namespace detail {
struct blocked_rule : gives_mapping {
  static constexpr const char* name = "blocked";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const shape_ref& shape,
                              const axis_ref& along, const input_number& size) noexcept {
    const std::size_t cut = context.find(shape, along);
    const Number block = at_least(context, "the block size", context.value(size), 1);
    if (context.failed()) return;
    Number strides[Number::most_axes];
    lay_out(context, shape, block, strides, [&](std::size_t axis, const Number& /*stride*/) {
      return context.divide_up(context.at(shape, axis).extent, axis == cut ? block : 1);
    });
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      if (axis == cut) out.push(block, 1);
      out.push(1, strides[axis]);
      out.resize(context.at(shape, axis).extent);
      out.close();
    }
    // There are no gaps, so the span is the outermost stride times its extent.
    Number limit = context.largest();
    Number span = strides[0];
    bool fits = !context.failed() && context.at_least(limit, block) && context.try_multiply(span, out.outer(0).extent);
    for (std::size_t axis = 0; axis != shape.rank; ++axis) fits = fits && context.at_least(limit, strides[axis]);
    if (!fits || !context.at_least(limit, span)) refuse_offsets(context, shape, out);
  }
};
}  // namespace detail

/// One dimension in blocks that lie innermost, the last one padded: `blocked<"C", 16>` of NCHW is oneDNN's nChw16c.
template <detail::axis_literal Axis, std::int64_t Block, detail::any_operand S>
[[nodiscard]] constexpr auto blocked(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::blocked_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Block>{});
}

/// `blocked`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Block, detail::any_operand S>
constexpr auto try_blocked(DIMLIT_DETAIL_IN(S) s) noexcept {
  return detail::try_run<detail::blocked_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Block>{});
}
}  // namespace dimlit
