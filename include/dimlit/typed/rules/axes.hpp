#pragma once
#include <array>
#include <dimlit/runtime/rules/flatten.hpp>
#include <dimlit/runtime/rules/reduce.hpp>
#include <dimlit/runtime/rules/reshape.hpp>
#include <dimlit/runtime/rules/squeeze.hpp>
#include <dimlit/runtime/rules/transpose.hpp>
#include <dimlit/typed/run.hpp>

namespace dimlit {
namespace detail {
template <class Range>
concept axis_range = integer_range<Range> || std::is_same_v<element_of<Range>, axis_ref>;

template <std::int64_t... Order>
inline constexpr std::array<std::int64_t, sizeof...(Order)> order_or_reverse{Order...};
template <>
inline constexpr reversed_order order_or_reverse<>{};
}  // namespace detail

/// The dimensions in the order of their positions; reversed if none is given.
template <std::int64_t... Order, any_shape S>
[[nodiscard]] constexpr auto transpose(const S& s) {
  return detail::run<detail::transpose_rule>({}, s, detail::constant<detail::order_or_reverse<Order...>>{});
}
template <std::int64_t... Order, any_shape S>
constexpr auto try_transpose(const S& s) {
  return detail::try_run<detail::transpose_rule>(s, detail::constant<detail::order_or_reverse<Order...>>{});
}

template <any_shape S, detail::axis_range Axes = detail::axis_list>
[[nodiscard]] constexpr auto transpose(const S& s, const Axes& order) {
  return detail::run<detail::transpose_rule>({}, s, order);
}
template <any_shape S, detail::axis_range Axes = detail::axis_list>
constexpr auto try_transpose(const S& s, const Axes& order) {
  return detail::try_run<detail::transpose_rule>(s, order);
}

/// The same elements in another shape. A bare name that the shape has keeps its extent; one `?` or -1 is inferred.
template <detail::literal Target, any_shape S>
[[nodiscard]] constexpr auto reshape(const S& s) {
  return detail::run<detail::reshape_rule>({}, s, detail::constant<Target>{});
}
template <detail::literal Target, any_shape S>
constexpr auto try_reshape(const S& s) {
  return detail::try_run<detail::reshape_rule>(s, detail::constant<Target>{});
}

template <any_shape S>
[[nodiscard]] constexpr auto reshape(const S& s, detail::text_ref target) {
  return detail::run<detail::reshape_rule>({}, s, target);
}
template <any_shape S>
constexpr auto try_reshape(const S& s, detail::text_ref target) {
  return detail::try_run<detail::reshape_rule>(s, target);
}

template <any_shape S, detail::integer_range Extents = detail::number_list>
[[nodiscard]] constexpr auto reshape(const S& s, const Extents& extents) {
  return detail::run<detail::reshape_rule>({}, s, extents);
}
template <any_shape S, detail::integer_range Extents = detail::number_list>
constexpr auto try_reshape(const S& s, const Extents& extents) {
  return detail::try_run<detail::reshape_rule>(s, extents);
}

/// Drops a dimension of extent 1.
template <detail::axis_literal Axis, any_shape S>
[[nodiscard]] constexpr auto squeeze(const S& s) {
  return detail::run<detail::squeeze_rule>({}, s, detail::constant<Axis>{});
}
template <detail::axis_literal Axis, any_shape S>
constexpr auto try_squeeze(const S& s) {
  return detail::try_run<detail::squeeze_rule>(s, detail::constant<Axis>{});
}

template <any_shape S>
[[nodiscard]] constexpr auto squeeze(const S& s, const detail::axis_ref& axis) {
  return detail::run<detail::squeeze_rule>({}, s, axis);
}
template <any_shape S>
constexpr auto try_squeeze(const S& s, const detail::axis_ref& axis) {
  return detail::try_run<detail::squeeze_rule>(s, axis);
}

/// Adds a dimension of extent 1 at a position of the result, or before a named dimension.
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, any_shape S>
[[nodiscard]] constexpr auto unsqueeze(const S& s) {
  return detail::run<detail::unsqueeze_rule>({}, s, detail::constant<Axis>{}, detail::constant<Name>{});
}
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, any_shape S>
constexpr auto try_unsqueeze(const S& s) {
  return detail::try_run<detail::unsqueeze_rule>(s, detail::constant<Axis>{}, detail::constant<Name>{});
}

template <any_shape S>
[[nodiscard]] constexpr auto unsqueeze(const S& s, const detail::axis_ref& axis, detail::text_ref name = {}) {
  return detail::run<detail::unsqueeze_rule>({}, s, axis, name);
}
template <any_shape S>
constexpr auto try_unsqueeze(const S& s, const detail::axis_ref& axis, detail::text_ref name = {}) {
  return detail::try_run<detail::unsqueeze_rule>(s, axis, name);
}

/// Merges the dimensions from the first to the last, inclusive, into one with no name.
template <detail::axis_literal First = detail::first_axis, detail::axis_literal Last = detail::last_axis, any_shape S>
[[nodiscard]] constexpr auto flatten(const S& s) {
  return detail::run<detail::flatten_rule>({}, s, detail::constant<First>{}, detail::constant<Last>{});
}
template <detail::axis_literal First = detail::first_axis, detail::axis_literal Last = detail::last_axis, any_shape S>
constexpr auto try_flatten(const S& s) {
  return detail::try_run<detail::flatten_rule>(s, detail::constant<First>{}, detail::constant<Last>{});
}

template <any_shape S>
[[nodiscard]] constexpr auto flatten(const S& s, const detail::axis_ref& first, const detail::axis_ref& last = -1) {
  return detail::run<detail::flatten_rule>({}, s, first, last);
}
template <any_shape S>
constexpr auto try_flatten(const S& s, const detail::axis_ref& first, const detail::axis_ref& last = -1) {
  return detail::try_run<detail::flatten_rule>(s, first, last);
}

/// Drops the listed dimensions, or with `keep`, gives them extent 1.
template <detail::axis_literal First, detail::axis_literal... Rest, any_shape S>
[[nodiscard]] constexpr auto reduce(const S& s) {
  return detail::run<detail::reduce_rule>({}, s, detail::constant<First>{}, detail::constant<Rest>{}...);
}
template <detail::axis_literal First, detail::axis_literal... Rest, any_shape S>
constexpr auto try_reduce(const S& s) {
  return detail::try_run<detail::reduce_rule>(s, detail::constant<First>{}, detail::constant<Rest>{}...);
}

template <any_shape S, detail::axis_range Axes = detail::axis_list, std::same_as<detail::keep_flag>... Keep>
[[nodiscard]] constexpr auto reduce(const S& s, const Axes& axes, Keep... flag) {
  return detail::run<detail::reduce_rule>({}, s, axes, detail::axis_ref{flag}...);
}
template <any_shape S, detail::axis_range Axes = detail::axis_list, std::same_as<detail::keep_flag>... Keep>
constexpr auto try_reduce(const S& s, const Axes& axes, Keep... flag) {
  return detail::try_run<detail::reduce_rule>(s, axes, detail::axis_ref{flag}...);
}

template <any_shape S, detail::axis_like Axes, std::same_as<detail::keep_flag>... Keep>
[[nodiscard]] constexpr auto reduce(const S& s, const Axes& axes, Keep... flag) {
  return detail::run<detail::reduce_rule>({}, s, detail::axis_ref{axes}, detail::axis_ref{flag}...);
}
template <any_shape S, detail::axis_like Axes, std::same_as<detail::keep_flag>... Keep>
constexpr auto try_reduce(const S& s, const Axes& axes, Keep... flag) {
  return detail::try_run<detail::reduce_rule>(s, detail::axis_ref{axes}, detail::axis_ref{flag}...);
}
}  // namespace dimlit
