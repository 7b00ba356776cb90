#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>
#include <dimlit/runtime/rules/reorder.hpp>
#include <dimlit/runtime/rules/transpose.hpp>

namespace dimlit::detail {
struct reduce_rule {
  static constexpr const char* name = "reduce";
  static constexpr bool never_grows = true;

  /// Each argument is a list of axes, text that lists names, a position, or `keep`.
  static constexpr void apply(auto& rule, const shape_ref& shape, const auto&... arguments) noexcept {
    axis_set reduced;
    bool keeps = false;
    const auto read = [&]<class Argument>(const Argument& argument) {
      if constexpr (!std::is_same_v<Argument, axis_ref>) {
        for (const auto& axis : argument) {
          if (take_axis(rule, shape, axis, reduced) == not_found) return;
        }
      } else if (argument.is_keep) {
        keeps = true;
      } else if (argument.is_position()) {
        take_axis(rule, shape, argument, reduced);
      } else {
        for_each_listed(rule, shape, argument.name, false,
                        [&](std::size_t axis) { take_axis(rule, shape, axis, reduced); });
      }
    };
    (read(arguments), ...);
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      if (!reduced.contains(axis)) {
        rule.append(rule.at(shape, axis));
      } else if (keeps) {
        rule.append({1, shape.name(axis)});
      }
    }
  }
};
}  // namespace dimlit::detail
