#pragma once
#include <dimlit/shapes/cast.hpp>
#include <dimlit/symbolic/basic_symbolic.hpp>

namespace dimlit {
/// Finds the symbols from a shape's extents, and checks those and the conditions.
template <detail::typed_symbolic Target, detail::any_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto cast(const S& value) {
  return detail::run<detail::from_shape_rule<std::remove_cv_t<Target>>>({}, value);
}

/// `cast`, returning its error in place of raising it.
template <detail::typed_symbolic Target, detail::any_operand S>
constexpr auto try_cast(const S& value) {
  return detail::try_run<detail::from_shape_rule<std::remove_cv_t<Target>>>(value);
}
}  // namespace dimlit
