#pragma once
#include <cstddef>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/basic_shape.hpp>
#include <dimlit/support/literal.hpp>

namespace dimlit {
namespace detail {
template <class Layout, axis_literal Axis>
inline constexpr std::size_t axis_in = find_axis(access::pattern<Layout>(), axis_ref{Axis});

template <class S, axis_literal Axis>
concept lacks_axis = typed<S> && axis_in<typename S::layout_type, Axis> == not_found;

template <class S, axis_literal Axis>
constexpr error absent_axis() {
  return explain_absent<S>(access::pattern<S>(), Axis);
}

/// What a typed shape's type says of one extent: the extent, or `dynamic`.
template <class S, std::size_t Axis>
inline constexpr std::int64_t static_extent_of = access::pattern<S>().stored.at[Axis];

/// A constant's value, or `dynamic` for any other type.
template <class T>
inline constexpr std::int64_t static_value = dynamic;
template <integer_constant T>
inline constexpr std::int64_t static_value<T> = number{T::value}.saturated();

/// A std::integral_constant if `Static` is known, else `value`.
template <std::int64_t Static, class Index>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto constant_or([[maybe_unused]] Index value) noexcept {
  if constexpr (Static == dynamic) {
    return value;
  } else {
    return std::integral_constant<Index, static_cast<Index>(Static)>{};
  }
}
}  // namespace detail

/// An extent by name or position: a std::integral_constant if it is static, else the integer.
template <detail::axis_literal Axis, any_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto get(DIMLIT_DETAIL_IN(S) value) {
  if constexpr (detail::is_placeholder<S>) {
    return value;
  } else if constexpr (!detail::typed<S>) {
    constexpr auto axis = Axis;
    return axis.is_name ? value[axis.name.chars] : value[axis.position];
  } else if constexpr (constexpr std::size_t axis = detail::axis_in<typename S::layout_type, Axis>;
                       axis == detail::not_found) {
    return refuse(detail::mistake<detail::absent_axis<S, Axis>>);
  } else {
    return detail::constant_or<detail::static_extent_of<S, axis>>(value.template get<axis>());
  }
}

/// An extent of a mapping's or a view's shape.
template <detail::axis_literal Axis, detail::other_than<detail::kind::shape | detail::kind::failed> Operand>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto get([[maybe_unused]] const Operand& given) {
  if constexpr (!detail::of_kind<Operand, detail::kind::mapping_or_view>) {
    return refuse(detail::wrong_operand<"get", detail::kind::with_shape, Operand>);
  } else if constexpr (detail::lacks_axis<typename Operand::shape_type, Axis>) {
    return refuse(detail::mistake<detail::absent_axis<typename Operand::shape_type, Axis>>);
  } else {
    return dimlit::get<Axis>(given.shape());
  }
}
}  // namespace dimlit
