#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
struct slice_rule {
  static constexpr const char* name = "slice";
  static constexpr bool never_grows = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& along, const input_number& start,
                              const input_number& stop, const input_number& step) noexcept {
    const std::size_t axis = rule.find(shape, along);
    if (axis == not_found) return;
    const dimension sliced = rule.at(shape, axis);
    const term stride = rule.value(step);
    if (!rule.not_zero(stride)) {
      rule.fail(errc::invalid_argument) << "the step along " << sliced << " is 0";
      return;
    }
    const term first = rule.value(start);
    append_with(rule, shape, axis, rule.slice_length(sliced.extent, first, rule.value(stop), stride));
  }
};
}  // namespace dimlit::detail
