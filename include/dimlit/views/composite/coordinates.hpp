#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/views/composite/composite_call.hpp>
#include <utility>

namespace dimlit {
namespace detail {
/// The mapping of a typed shape that gives `Origin` plus the index along one axis. For a `?`, `origin` is its value.
template <std::size_t Along, std::int64_t Origin, class Form, std::int64_t... Extents, int... Axis>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto count_along(const basic_shape<Form, Extents...>& shape,
                                                              std::int64_t origin,
                                                              std::integer_sequence<int, Axis...> /*axes*/) noexcept {
  using listed = listed_modes<fixed_mode<Extents, std::size_t{Axis} == Along ? 1 : 0, Axis>...>;
  return detail::make_mapping(shape, type_if < Origin == 0, listed, swizzled_modes < 0, 0, 0, Origin, listed >> {},
                              &origin);
}

template <class S>
using axes_of = std::make_integer_sequence<int, static_cast<int>(S::rank())>;

template <class Form, std::int64_t... Extents, std::size_t... Axis>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto make_coordinates(const basic_shape<Form, Extents...>& shape,
                                                                   std::index_sequence<Axis...> /*axes*/) noexcept {
  using indices = whole_indices<typename Form::index_type, typename Form::layout_type>;
  return detail::make_composite<indices, sizeof...(Axis)>({},
                                                          detail::count_along<Axis, 0>(shape, 0, axes_of<Form>{})...);
}

template <class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto without_symbols(const S& shape) noexcept {
  if constexpr (of_kind<S, kind::typed_symbolic>) {
    return shape.plain();
  } else {
    return shape;
  }
}
}  // namespace detail

/// A view whose element at each index is that index. After any view calls, it says where each element came from.
template <detail::any_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto coordinates([[maybe_unused]] DIMLIT_DETAIL_IN(S) shape) noexcept {
  if constexpr (!detail::of_kind < S, detail::kind::typed_shape | detail::kind::typed_symbolic >) {
    return refuse(detail::wrong_operand<"coordinates", detail::kind::typed_shape, S>);
  } else {
    // A shape of no dimensions needs one mapping too, to hold it.
    return detail::make_coordinates(detail::without_symbols(shape),
                                    std::make_index_sequence<detail::larger<std::size_t>(S::rank(), 1)>{});
  }
}
}  // namespace dimlit
