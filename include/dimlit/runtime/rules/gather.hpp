#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
/// The shape of the indices takes the place of one axis.
struct gather_rule {
  static constexpr const char* name = "gather";

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& along,
                              const shape_ref& indices) noexcept {
    const std::size_t axis = rule.find(shape, along);
    if (axis == not_found) return;
    rule.append(shape, 0, axis);
    rule.append(indices, 0, indices.rank);
    rule.append(shape, axis + 1, shape.rank);
  }
};
}  // namespace dimlit::detail
