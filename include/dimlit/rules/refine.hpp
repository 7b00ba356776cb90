#pragma once
#include <cstddef>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct refine_rule : gives_shape {
  static constexpr const char* name = "refine";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& a, const shape_ref& b) noexcept {
    if (!same_rank(context, a, b)) return;
    for (std::size_t axis = 0; axis < a.rank; ++axis) {
      aligned<Number> both{context.at(a, axis)};
      both.match(context, context.at(b, axis));
      context.append(both.merged());
    }
  }
};
}  // namespace detail

/// Merges the names and extents that two compatible shapes know.
template <detail::any_operand A, detail::any_operand B>
[[nodiscard]] constexpr auto refine(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::run<detail::refine_rule>({}, a, b);
}

/// `refine`, returning its error in place of raising it.
template <detail::any_operand A, detail::any_operand B>
constexpr auto try_refine(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::try_run<detail::refine_rule>(a, b);
}
}  // namespace dimlit
