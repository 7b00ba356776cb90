#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct broadcast_to_rule : gives_shape {
  static constexpr const char* name = "broadcast_to";
  using on_mappings = struct broadcast_to_mapping_rule;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const shape_ref& target) noexcept {
    if (shape.rank > target.rank) return static_cast<void>(same_rank(context, shape, target));
    const std::size_t added = target.rank - shape.rank;
    context.append(target, 0, added);
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      aligned<Number> both{context.at(shape, axis)};
      const dimension<Number> wanted = context.at(target, added + axis);
      both.agree(context, wanted);
      context.append({stretched_extent(context, both.sized, wanted), both.named.name});
    }
  }
};
}  // namespace detail

/// Stretches extents of 1, and adds leading dimensions, to reach the target.
template <detail::forwarded_operand S, detail::any_operand Target>
[[nodiscard]] constexpr auto broadcast_to(S&& s, DIMLIT_DETAIL_IN(Target) target) {
  return detail::run<detail::broadcast_to_rule>({}, detail::operand(static_cast<S&&>(s)), target);
}

/// `broadcast_to`, returning its error in place of raising it.
template <detail::forwarded_operand S, detail::any_operand Target>
constexpr auto try_broadcast_to(S&& s, DIMLIT_DETAIL_IN(Target) target) {
  return detail::try_run<detail::broadcast_to_rule>(detail::operand(static_cast<S&&>(s)), target);
}

DIMLIT_DETAIL_BY_VALUE(broadcast_to, (), ())
}  // namespace dimlit
