#pragma once
#include <cstddef>
#include <dimlit/mappings/indexing/index.hpp>
#include <dimlit/shapes/basic_shape.hpp>

namespace dimlit {
namespace detail {
/// One real loop a dimension, as a programmer would write them, so that they optimise the same.
template <class S, class Function, class... Outer>
DIMLIT_DETAIL_INLINE constexpr void loop_nest([[maybe_unused]] const S& shape, Function& visit, Outer... outer) {
  using index_type = typename S::index_type;
  if constexpr (sizeof...(Outer) == S::rank()) {
    visit(basic_index<index_type, typename S::layout_type>{{}, {outer...}});
  } else {
    const index_type extent = shape.template get<sizeof...(Outer)>();
    for (index_type i = 0; i < extent; ++i) detail::loop_nest(shape, visit, outer..., i);
  }
}

template <class View>
constexpr error explain_loop_over_view() {
  return {errc::invalid_argument, "for_each_index: this takes a shape, but got a view; pass its shape()"};
}
}  // namespace detail

/// Calls `visit` with every index of the shape, the last dimension fastest. The index carries the shape's names.
template <typed_shape S, class Function>
DIMLIT_DETAIL_INLINE constexpr void for_each_index([[maybe_unused]] const S s, [[maybe_unused]] Function&& visit) {
  if constexpr (!detail::is_placeholder<S>) detail::loop_nest(s, visit);
}

/// Says that a view was given where a shape is needed.
template <detail::view_like View, class Function>
constexpr void for_each_index(const View& /*view*/, Function&& /*visit*/) {
  refuse(detail::mistake<detail::explain_loop_over_view<View>>);
}
}  // namespace dimlit
