#pragma once
#include <cstddef>
#include <dimlit/rules/reshape.hpp>
#include <dimlit/rules/slice.hpp>
#include <dimlit/rules/split_with_sizes.hpp>
#include <dimlit/rules/with_extents.hpp>
#include <dimlit/symbolic/calls/calls.hpp>

// What the usual overloads cannot deduce: braces that hold expressions, and expressions as a run-time slice's bounds.
// The braces come as an array, so that plain integers prefer the usual overload.
namespace dimlit {
namespace detail {
template <class T>
concept takes_expressions = any_shape<T> || std::is_same_v<T, dyn_symbolic_mapping>;
}  // namespace detail

/// The same elements with these expressions as extents. One may be -1, and is inferred.
template <detail::takes_expressions S, std::size_t Count>
[[nodiscard]] constexpr auto reshape(const S& s, const expr (&extents)[Count]) {
  return detail::run<detail::reshape_rule>({}, s, std::span<const expr>{extents});
}

/// `reshape`, returning its error in place of raising it.
template <detail::takes_expressions S, std::size_t Count>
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

/// PyTorch's split_with_sizes, with expressions in braces.
template <detail::of_kind<detail::kind::dyn_symbolic | detail::kind::symbolic_mapping> S, std::size_t Count>
[[nodiscard]] constexpr auto split_with_sizes(const S& s, const detail::axis_ref& axis, const expr (&sizes)[Count]) {
  return dimlit::split_with_sizes(s, axis, std::to_array(sizes));
}

/// `split_with_sizes`, returning its error in place of raising it.
template <detail::of_kind<detail::kind::dyn_symbolic | detail::kind::symbolic_mapping> S, std::size_t Count>
constexpr auto try_split_with_sizes(const S& s, const detail::axis_ref& axis, const expr (&sizes)[Count]) {
  return dimlit::try_split_with_sizes(s, axis, std::to_array(sizes));
}

/// Python's slice along one axis, with expressions among its bounds.
template <detail::takes_expressions S, detail::extent_like Start, detail::extent_like Stop,
          detail::extent_like Step = std::int64_t>
  requires(detail::expression_like<Start> || detail::expression_like<Stop> || detail::expression_like<Step>)
[[nodiscard]] constexpr auto slice(const S& s, const detail::axis_ref& axis, const Start& start, const Stop& stop,
                                   const Step& step = 1) {
  return detail::run<detail::stepped_slice_rule<true>>({}, s, axis, detail::saturate(start), detail::saturate(stop),
                                                       detail::saturate(step));
}

/// `slice`, returning its error in place of raising it.
template <detail::takes_expressions S, detail::extent_like Start, detail::extent_like Stop,
          detail::extent_like Step = std::int64_t>
  requires(detail::expression_like<Start> || detail::expression_like<Stop> || detail::expression_like<Step>)
constexpr auto try_slice(const S& s, const detail::axis_ref& axis, const Start& start, const Stop& stop,
                         const Step& step = 1) {
  return detail::try_run<detail::stepped_slice_rule<true>>(s, axis, detail::saturate(start), detail::saturate(stop),
                                                           detail::saturate(step));
}
}  // namespace dimlit
