#pragma once
#include <cstddef>
#include <dimlit/rules/listed_names.hpp>
#include <dimlit/shapes/axis_order.hpp>

namespace dimlit {
namespace detail {
struct select_rule : gives_no_larger_shape {
  static constexpr const char* name = "select";
  static constexpr kinds then_takes = kind::layout;

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& context, const shape_ref& shape, const auto& names) noexcept {
    for_each_listed(context, shape, names, false, [&](std::size_t axis) { context.carry(shape, axis); });
  }
};
}  // namespace detail

/// Some of the dimensions, in the order named.
template <detail::literal Names, detail::any_operand S>
[[nodiscard]] constexpr auto select(DIMLIT_DETAIL_IN(S) s) {
  return detail::reordering<detail::select_rule, S, detail::constant<Names>>::run({}, s, {});
}

/// `select`, returning its error in place of raising it.
template <detail::literal Names, detail::any_operand S>
constexpr auto try_select(DIMLIT_DETAIL_IN(S) s) {
  return detail::reordering<detail::select_rule, S, detail::constant<Names>>::try_run(s, {});
}

/// The dimensions of a layout, or of text that is chosen at run time, in that order.
template <detail::any_operand S, detail::names_operand Names>
[[nodiscard]] constexpr auto select(DIMLIT_DETAIL_IN(S) s, const Names& names) {
  return detail::reordering<detail::select_rule, S, detail::names_argument<Names>>::run({}, s, names);
}

/// `select`, returning its error in place of raising it.
template <detail::any_operand S, detail::names_operand Names>
constexpr auto try_select(DIMLIT_DETAIL_IN(S) s, const Names& names) {
  return detail::reordering<detail::select_rule, S, detail::names_argument<Names>>::try_run(s, names);
}
}  // namespace dimlit
