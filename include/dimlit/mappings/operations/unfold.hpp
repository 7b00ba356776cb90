#pragma once

#include <cstddef>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/unfold.hpp>

namespace dimlit::detail {

struct unfold_mapping_rule : gives_submapping {
  static constexpr const char* name = "unfold";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const axis_ref& along, const input_number& size,
                              const input_number& step) noexcept {
    unfold_rule::evaluate<unfold_rule>(context, mapping, along, size, step);
    if (context.failed()) return;
    const std::size_t axis = context.find(mapping, along);
    if (modes.is_nested(axis)) return refuse_nested(modes, axis);
    const Number count = context.result_extent(axis);
    const Number stride = modes.outer(axis).stride;
    // A lone window's step is never taken, and so need not fit.
    const Number is_used = context.both(context.may_be_less(1, count), context.negation(modes.is_empty()));
    for (std::size_t other = 0; other != modes.rank; ++other) {
      other == axis ? out.push_plain(count, scaled_stride(context, stride, context.extent(step), is_used))
                    : out.push_axis(modes, other);
    }
    out.push_plain(context.result_extent(modes.rank), stride);
  }
};

}  // namespace dimlit::detail
