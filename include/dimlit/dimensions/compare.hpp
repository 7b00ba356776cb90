#pragma once
#include <compare>
#include <cstddef>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/dimensions/shape_ref.hpp>

namespace dimlit {
namespace detail {
template <class T>
concept compared_by_extents = !is_placeholder<T> && !symbolic_value<T>;

[[nodiscard]] constexpr bool equal_refs(const shape_ref& a, const shape_ref& b) noexcept {
  if (a.rank != b.rank) return false;
  for (std::size_t axis = 0; axis < a.rank; ++axis) {
    if (a.name(axis) != b.name(axis) || (!a.is_layout && a.extents[axis] != b.extents[axis])) return false;
  }
  return true;
}

[[nodiscard]] constexpr bool compatible_refs(const shape_ref& a, const shape_ref& b) noexcept {
  if (a.rank != b.rank) return false;
  for (std::size_t axis = 0; axis < a.rank; ++axis) {
    if (a.name(axis) && b.name(axis) && a.name(axis) != b.name(axis)) return false;
    if (a.extents[axis] != b.extents[axis] && a.extents[axis] != dynamic && b.extents[axis] != dynamic) return false;
  }
  return true;
}

template <class Lazy>
constexpr bool compatible_expressions(const shape_ref& a, const shape_ref& b) noexcept;  // symbolic/dyn_symbolic.hpp
}  // namespace detail

/// Compares names and extents, of typed and run-time shapes or layouts alike. `?` equals only `?`.
template <detail::shape_or_layout A, detail::shape_or_layout B>
  requires(any_shape<A> == any_shape<B> && detail::compared_by_extents<A> && detail::compared_by_extents<B>)
[[nodiscard]] constexpr bool operator==(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) noexcept {
  if constexpr (!detail::typed<A> || !detail::typed<B>) {
    return detail::equal_refs(detail::access::ref(a), detail::access::ref(b));
  } else if constexpr (!std::is_same_v<typename A::layout_type, typename B::layout_type>) {
    return false;
  } else if constexpr (any_layout<A>) {
    return true;
  } else {
    return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
      return (
          (static_cast<std::int64_t>(a.template get<Axis>()) == static_cast<std::int64_t>(b.template get<Axis>())) &&
          ...);
    }(std::make_index_sequence<A::rank()>{});
  }
}

/// Orders by name and then by extent, one dimension after another. `?` comes before any number.
template <detail::shape_or_layout A, detail::shape_or_layout B>
  requires(any_shape<A> == any_shape<B> && detail::compared_by_extents<A> && detail::compared_by_extents<B>)
[[nodiscard]] constexpr std::strong_ordering operator<=>(const A& a, const B& b) noexcept {
  const auto left = detail::access::ref(a);
  const auto right = detail::access::ref(b);
  for (std::size_t axis = 0; axis < left.rank && axis < right.rank; ++axis) {
    if (left.name(axis) != right.name(axis)) return left.name(axis).text().compare(right.name(axis).text());
    if (any_shape<A> && left.extents[axis] != right.extents[axis]) return left.extents[axis] <=> right.extents[axis];
  }
  return left.rank <=> right.rank;
}

/// Compares by position: `?` matches any extent, and a missing name matches any name. A `dyn_symbolic`
/// matches unless it is proved that no values of its symbols make it.
template <detail::any_operand A, detail::any_operand B>
[[nodiscard]] constexpr bool compatible([[maybe_unused]] DIMLIT_DETAIL_IN(A) a,
                                        [[maybe_unused]] DIMLIT_DETAIL_IN(B) b) noexcept {
  if constexpr (((detail::kind_of<A> | detail::kind_of<B>)&~detail::kind::shape) != 0) {
    refuse(detail::wrong_operand<"compatible", detail::kind::shape, A, B>);
    return true;
  } else if constexpr (((detail::kind_of<A> | detail::kind_of<B>)&detail::kind::dyn_symbolic) != 0) {
    return detail::compatible_expressions<A>(detail::access::ref(a), detail::access::ref(b));
  } else {
    return detail::compatible_refs(detail::access::ref(a), detail::access::ref(b));
  }
}
}  // namespace dimlit
