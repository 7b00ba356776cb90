#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
/// As in ONNX, negative padding crops.
struct pad_rule {
  static constexpr const char* name = "pad";

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& along, const input_number& before,
                              const input_number& after) noexcept {
    const std::size_t axis = rule.find(shape, along);
    if (axis == not_found) return;
    const dimension padded = rule.at(shape, axis);
    const term front = rule.value(before);
    const term back = rule.value(after);
    term extent = rule.add(padded.extent, rule.add(front, back));
    if (!rule.at_least(extent, 0)) {
      rule.fail(errc::negative_extent) << "padding " << padded << " by " << front << " and " << back
                                       << " leaves a negative extent";
    }
    append_with(rule, shape, axis, extent);
  }
};
}  // namespace dimlit::detail
