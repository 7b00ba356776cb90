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
}  // namespace detail

/// Calls `visit` with every index of the shape, the last dimension fastest. The index carries the shape's names.
template <typed_shape S, class Function>
DIMLIT_DETAIL_INLINE constexpr void for_each_index([[maybe_unused]] const S s, [[maybe_unused]] Function&& visit) {
  if constexpr (!detail::is_placeholder<S>) detail::loop_nest(s, visit);
}

/// Says what to pass.
template <detail::other_than<detail::kind::typed_shape | detail::kind::typed_symbolic | detail::kind::failed> Wrong>
constexpr auto for_each_index(const Wrong& /*wrong*/, const auto& /*visit*/) noexcept {
  return refuse(detail::wrong_operand<"for_each_index", detail::kind::typed_shape, Wrong>);
}
}  // namespace dimlit
