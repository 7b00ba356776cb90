#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
struct refine_rule {
  static constexpr const char* name = "refine";

  static constexpr void apply(auto& rule, const shape_ref& a, const shape_ref& b) noexcept {
    if (!same_rank(rule, a, b)) return;
    for (std::size_t axis = 0; axis < a.rank; ++axis) {
      aligned<dimension> both{rule.at(a, axis)};
      both.match(rule, rule.at(b, axis));
      rule.append(both.merged());
    }
  }
};

struct cast_rule {
  static constexpr const char* name = "cast";

  static constexpr void apply(auto& rule, const shape_ref& shape, const shape_ref& target) noexcept {
    if (!same_rank(rule, shape, target)) return;
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      const dimension given = rule.at(shape, axis);
      const dimension wanted = rule.at(target, axis);
      aligned<dimension> both{given};
      both.agree(rule, wanted);
      if (!given.extent.known() && given.extent.node == no_node) {
        rule.fail(errc::unknown_extent) << given << " is unknown, but a typed shape needs every extent";
      }
      rule.append({wanted.extent.known() ? same_extent(rule, given, wanted).extent : given.extent, wanted.name});
    }
  }
};
}  // namespace dimlit::detail
