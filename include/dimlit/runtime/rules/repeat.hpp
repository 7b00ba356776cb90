#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
struct repeat_rule {
  static constexpr const char* name = "repeat";

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& along,
                              const input_number& times) noexcept {
    const std::size_t axis = rule.find(shape, along);
    const term count = at_least(rule, "the number of repeats", rule.value(times), 0);
    if (axis != not_found) append_with(rule, shape, axis, rule.multiply(rule.at(shape, axis).extent, count));
  }
};
}  // namespace dimlit::detail
