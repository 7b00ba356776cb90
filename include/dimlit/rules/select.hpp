#pragma once
#include <cstddef>
#include <dimlit/rules/listed_names.hpp>
#include <dimlit/shapes/axis_order.hpp>

namespace dimlit {
namespace detail {
struct select_rule : gives_reordered_shape {
  static constexpr const char* name = "select";

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& context, const shape_ref& shape, const auto& names) noexcept {
    for_each_listed(context, shape, names, false,
                    [&](std::size_t axis) { context.carry(shape, axis); });
  }
};
}  // namespace detail

/// Some of the dimensions, in the order named.
template <detail::literal Names, any_shape S>
[[nodiscard]] constexpr auto select(const S& s) {
  return detail::run<detail::select_rule>({}, s, detail::constant<Names>{});
}

template <detail::literal Names, any_shape S>
constexpr auto try_select(const S& s) {
  return detail::try_run<detail::select_rule>(s, detail::constant<Names>{});
}

template <any_shape S, detail::names_like Names>
[[nodiscard]] constexpr auto select(const S& s, const Names& names) {
  return detail::run<detail::select_rule>({}, s, detail::names_argument<Names>(names));
}

template <any_shape S, detail::names_like Names>
constexpr auto try_select(const S& s, const Names& names) {
  return detail::try_run<detail::select_rule>(s, detail::names_argument<Names>(names));
}
}  // namespace dimlit
