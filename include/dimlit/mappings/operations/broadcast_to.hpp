#pragma once
#include <cstddef>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/broadcast_to.hpp>

namespace dimlit::detail {
struct broadcast_to_mapping_rule : gives_submapping {
  static constexpr const char* name = "broadcast_to";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const shape_ref& target) noexcept {
    broadcast_to_rule::evaluate<broadcast_to_rule>(context, mapping, target);
    if (context.failed()) return;
    const std::size_t added = target.rank - mapping.rank;
    for (std::size_t axis = 0; axis != added; ++axis) out.push_plain(context.at(target, axis).extent, 0);
    for (std::size_t axis = 0; axis != mapping.rank; ++axis) {
      const Number is_one = context.is_surely_equal(modes.axes[axis].size, 1);
      out.extend(modes, axis);
      for (std::size_t place = out.current.first; place != out.count; ++place) {
        out.modes[place].stride = context.select(is_one, 0, out.modes[place].stride);
      }
      if (!is_one.is(0)) out.resize(context.at(target, added + axis).extent);
      out.close();
    }
    // The target may bring an index type that has no sign.
    for (std::size_t place = added; place < out.count && !context.is_signed(); ++place) {
      Number stride = out.modes[place].stride;
      if (stride.least < 0) stride = unless_empty(context, is_empty(context, target), stride);
      if (!context.at_least(stride, 0)) return refuse_offsets(context, target, out);
      out.modes[place].stride = stride;
    }
  }
};
}  // namespace dimlit::detail
