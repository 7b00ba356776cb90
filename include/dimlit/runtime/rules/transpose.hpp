#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
/// Finds an axis and adds it to a set, where it must be new.
DIMLIT_DETAIL_INLINE constexpr std::size_t take_axis(auto& rule, const shape_ref& shape, const axis_ref& given,
                                                     axis_set& taken) noexcept {
  const std::size_t axis = rule.find(shape, given);
  if (axis == not_found) return not_found;
  if (taken.contains(axis)) {
    rule.fail(errc::bad_axis) << rule.at(shape, axis) << " is listed twice";
    return not_found;
  }
  taken.insert(axis);
  return axis;
}

struct reversed_order {};

struct transpose_rule {
  static constexpr const char* name = "transpose";
  static constexpr bool is_quick = true;
  static constexpr bool only_reorders = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, const reversed_order& /*order*/) noexcept {
    for (std::size_t axis = shape.rank; axis > 0; --axis) rule.append(rule.at(shape, axis - 1));
  }

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& rule, const shape_ref& shape, const auto& order) noexcept {
    if (std::size(order) != shape.rank) {
      rule.fail(errc::rank_mismatch) << "the order has length " << std::size(order) << " but " << shape << " has "
                                     << counted{shape.rank, "dimension"};
      return;
    }
    axis_set taken;
    for (const auto& given : order) {
      const std::size_t axis = take_axis(rule, shape, given, taken);
      if (axis == not_found) return;
      rule.append(rule.at(shape, axis));
    }
  }
};
}  // namespace dimlit::detail
