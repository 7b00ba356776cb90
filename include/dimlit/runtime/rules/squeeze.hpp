#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
struct squeeze_rule {
  static constexpr const char* name = "squeeze";
  static constexpr bool never_grows = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& given) noexcept {
    const std::size_t axis = rule.find(shape, given);
    if (axis == not_found) return;
    dimension dropped = rule.at(shape, axis);
    if (!rule.equal(dropped.extent, 1)) rule.fail(errc::extent_mismatch) << dropped << " is not 1";
    rule.append(shape, 0, axis);
    rule.append(shape, axis + 1, shape.rank);
  }
};

/// Where a new dimension goes: at a position of the result, or just before a named dimension.
constexpr std::size_t find_gap(auto& rule, const shape_ref& shape, const axis_ref& given) noexcept {
  if (given.is_name) return rule.find(shape, given);
  const std::size_t axis = shape_ref{.rank = shape.rank + 1}.axis_at(given.position.saturated());
  if (axis == not_found) {
    rule.fail(errc::bad_axis) << "no axis " << given.position << " among the " << shape.rank + 1 << " that " << shape
                              << " has with one more";
  }
  return axis;
}

constexpr void insert_dimension(auto& rule, std::size_t rank, std::size_t place, const dimension& added,
                                auto dimension_at) noexcept {
  for (std::size_t axis = 0; axis <= rank && !rule.failed(); ++axis) {
    if (axis == place) append_new(rule, added);
    if (axis == rank) return;
    const dimension next = dimension_at(axis);
    if (added.name && next.name == added.name) {
      append_new(rule, next);
    } else {
      rule.append(next);
    }
  }
}

struct unsqueeze_rule {
  static constexpr const char* name = "unsqueeze";
  static constexpr bool never_grows = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& before, text_ref new_name) noexcept {
    const std::size_t place = find_gap(rule, shape, before);
    insert_dimension(rule, shape.rank, place, {1, read_one_name(rule, new_name)},
                     [&](std::size_t axis) { return rule.at(shape, axis); });
  }
};
}  // namespace dimlit::detail
