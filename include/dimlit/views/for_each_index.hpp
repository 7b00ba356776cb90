#pragma once
#include <cstddef>
#include <dimlit/mappings/indexing/index.hpp>
#include <dimlit/shapes/basic_shape.hpp>

namespace dimlit {
namespace detail {
enum class unrolling : std::uint8_t { compilers_choice, all, none };

/// A GPU keeps an array in registers only if every index into it is a constant.
template <class S, std::int64_t Step = 1>
concept unrolls_on_device = is_device_pass && std::is_empty_v<S> && S{}.size() <= 256 * Step;

template <class S, std::int64_t Step = 1>
inline constexpr unrolling unrolling_for = unrolls_on_device<S, Step> ? unrolling::all : unrolling::compilers_choice;

/// One real loop a dimension, as a programmer would write them, so that they optimise the same. The last goes in steps.
template <unrolling Unrolls, int Step, class S, class Function, class... Outer>
DIMLIT_DETAIL_INLINE constexpr void loop_nest([[maybe_unused]] const S& shape, Function& visit, Outer... outer) {
  using index_type = typename S::index_type;
  if constexpr (sizeof...(Outer) == S::rank()) {
    visit(basic_index<index_type, typename S::layout_type>{{}, {outer...}});
  } else {
    constexpr auto step = static_cast<index_type>(sizeof...(Outer) + 1 == S::rank() ? Step : 1);
    const index_type extent = shape.template get<sizeof...(Outer)>();
    const auto count = static_cast<index_type>(extent / step + (extent % step != 0 ? 1 : 0));
    if constexpr (Unrolls == unrolling::all) {
      DIMLIT_DETAIL_UNROLL_ALL
      for (index_type i = 0; i < count; ++i)
        detail::loop_nest<Unrolls, Step>(shape, visit, outer..., static_cast<index_type>(i * step));
    } else if constexpr (Unrolls == unrolling::none) {
      DIMLIT_DETAIL_UNROLL_NONE
      for (index_type i = 0; i < count; ++i)
        detail::loop_nest<Unrolls, Step>(shape, visit, outer..., static_cast<index_type>(i * step));
    } else {
      for (index_type i = 0; i < count; ++i)
        detail::loop_nest<Unrolls, Step>(shape, visit, outer..., static_cast<index_type>(i * step));
    }
  }
}
}  // namespace detail

/// Calls `visit` with every index of the shape, the last dimension fastest. The index carries the shape's names.
template <typed_shape S, class Function>
DIMLIT_DETAIL_INLINE constexpr void for_each_index([[maybe_unused]] const S s, [[maybe_unused]] Function&& visit) {
  if constexpr (!detail::is_placeholder<S>) detail::loop_nest<detail::unrolling_for<S>, 1>(s, visit);
}

/// Says what to pass.
template <detail::other_than<detail::kind::typed_shape | detail::kind::typed_symbolic | detail::kind::failed> Wrong>
constexpr auto for_each_index(const Wrong& /*wrong*/, const auto& /*visit*/) noexcept {
  return refuse(detail::wrong_operand<"for_each_index", detail::kind::typed_shape, Wrong>);
}
}  // namespace dimlit
