#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
/// The shape that each of several equal parts has.
struct split_rule {
  static constexpr const char* name = "split";
  static constexpr bool never_grows = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& along,
                              const input_number& parts) noexcept {
    const std::size_t axis = rule.find(shape, along);
    const term count = at_least(rule, "the number of parts", rule.value(parts), 1);
    if (axis != not_found) append_with(rule, shape, axis, divide_exactly(rule, rule.at(shape, axis), {count}));
  }
};
}  // namespace dimlit::detail
