#pragma once

#include <cstddef>
#include <dimlit/mappings/operations/slice.hpp>
#include <dimlit/rules/split_with_sizes.hpp>

namespace dimlit::detail {

struct sized_part_mapping_rule : gives_submapping {
  static constexpr const char* name = "split_with_sizes";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const axis_ref& along, const auto& sizes,
                              const input_number& position) noexcept {
    const Number start = sized_part_rule::apply(context, mapping, along, sizes, position);
    if (context.failed()) return;
    const std::size_t axis = find_axis(mapping, along);
    slice_mapping_rule<true>::push_slice<Number>(out, mapping, modes, axis, start, context.result_extent(axis), 1);
    // The parts pass or fail together, and blocks may let only some be views.
    Number first = 0;
    for (std::size_t i = 0; i != std::size(sizes) && modes.is_nested(axis) && !context.failed(); ++i) {
      const Number size = context.extent(input_number{std::data(sizes)[i]});
      mode_list<Number> other{context};
      slice_mapping_rule<true>::push_slice<Number>(other, mapping, modes, axis, first, size, 1);
      first = context.add(first, size);
    }
  }
};

}  // namespace dimlit::detail
