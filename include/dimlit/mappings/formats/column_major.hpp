#pragma once
#include <cstddef>
#include <dimlit/mappings/results/gives_mapping.hpp>

namespace dimlit {
namespace detail {
struct column_major_rule : gives_mapping {
  static constexpr const char* name = "column_major";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, auto& out, const shape_ref& shape) noexcept {
    Number stride = 1;
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const Number extent = context.at(shape, axis).extent;
      out.push_plain(extent, stride);
      stride = context.multiply_within(stride, extent, context.largest());
    }
  }
};
}  // namespace detail

/// The first dimension fastest, with no gaps. It fails only for a `dyn_shape` that has a `?`.
template <detail::any_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto column_major(DIMLIT_DETAIL_IN(S) s) noexcept(detail::typed<S>) {
  return detail::run<detail::column_major_rule>({}, s);
}

/// `column_major`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_column_major(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::column_major_rule>(s);
}
}  // namespace dimlit
