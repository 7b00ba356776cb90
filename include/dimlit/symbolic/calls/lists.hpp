#pragma once
#include <cstddef>
#include <dimlit/rules/reshape.hpp>
#include <dimlit/rules/slice.hpp>
#include <dimlit/rules/with_extents.hpp>
#include <dimlit/symbolic/calls/calls.hpp>

// What the usual overloads cannot deduce: braces that hold expressions, and expressions as a run-time slice's bounds.
// The braces come as an array, so that plain integers prefer the usual overload.
namespace dimlit {
/// The same elements with these expressions as extents. One may be -1, and is inferred.
template <any_shape S, std::size_t Count>
[[nodiscard]] constexpr auto reshape(const S& s, const expr (&extents)[Count]) {
  return detail::run<detail::reshape_rule>({}, s, std::span<const expr>{extents});
}

/// `reshape`, returning its error in place of raising it.
template <any_shape S, std::size_t Count>
constexpr auto try_reshape(const S& s, const expr (&extents)[Count]) {
  return detail::try_run<detail::reshape_rule>(s, std::span<const expr>{extents});
}

/// Expressions as the new extents of some axes.
template <any_shape S, detail::axes_operand Axes = detail::axis_list, std::size_t Count>
[[nodiscard]] constexpr auto with_extents(const S& s, const Axes& axes, const expr (&extents)[Count]) {
  return detail::run<detail::with_extents_rule>({}, s, detail::listed(axes), std::span<const expr>{extents});
}

/// `with_extents`, returning its error in place of raising it.
template <any_shape S, detail::axes_operand Axes = detail::axis_list, std::size_t Count>
constexpr auto try_with_extents(const S& s, const Axes& axes, const expr (&extents)[Count]) {
  return detail::try_run<detail::with_extents_rule>(s, detail::listed(axes), std::span<const expr>{extents});
}

/// Python's slice along one axis, with expressions among its bounds.
template <any_shape S, detail::extent_like Start, detail::extent_like Stop, detail::extent_like Step = std::int64_t>
  requires(detail::expression_like<Start> || detail::expression_like<Stop> || detail::expression_like<Step>)
[[nodiscard]] constexpr auto slice(const S& s, const detail::axis_ref& axis, const Start& start, const Stop& stop,
                                   const Step& step = 1) {
  return detail::run<detail::slice_rule>({}, s, axis, detail::saturate(start), detail::saturate(stop),
                                         detail::saturate(step));
}

/// `slice`, returning its error in place of raising it.
template <any_shape S, detail::extent_like Start, detail::extent_like Stop, detail::extent_like Step = std::int64_t>
  requires(detail::expression_like<Start> || detail::expression_like<Stop> || detail::expression_like<Step>)
constexpr auto try_slice(const S& s, const detail::axis_ref& axis, const Start& start, const Stop& stop,
                         const Step& step = 1) {
  return detail::try_run<detail::slice_rule>(s, axis, detail::saturate(start), detail::saturate(stop),
                                             detail::saturate(step));
}
}  // namespace dimlit
