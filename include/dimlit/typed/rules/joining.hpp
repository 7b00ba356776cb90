#pragma once
#include <array>
#include <dimlit/runtime/rules/join.hpp>
#include <dimlit/runtime/rules/slice.hpp>
#include <dimlit/runtime/rules/split.hpp>
#include <dimlit/typed/run.hpp>

namespace dimlit {
namespace detail {
struct cut_rule : slice_rule {
  static constexpr const char* name = "split";
};
}  // namespace detail

/// Sums the extents along one axis. The others must be equal.
template <detail::axis_literal Axis, any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto concat(const First& first, const Rest&... rest) {
  return detail::run<detail::concat_rule>({}, detail::constant<Axis>{}, first, rest...);
}
template <detail::axis_literal Axis, any_shape First, any_shape... Rest>
constexpr auto try_concat(const First& first, const Rest&... rest) {
  return detail::try_run<detail::concat_rule>(detail::constant<Axis>{}, first, rest...);
}

template <any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto concat(const detail::axis_ref& axis, const First& first, const Rest&... rest) {
  return detail::run<detail::concat_rule>({}, axis, first, rest...);
}
template <any_shape First, any_shape... Rest>
constexpr auto try_concat(const detail::axis_ref& axis, const First& first, const Rest&... rest) {
  return detail::try_run<detail::concat_rule>(axis, first, rest...);
}

template <detail::shape_range Shapes>
[[nodiscard]] constexpr auto concat(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::run<detail::concat_rule>({}, axis, shapes);
}
template <detail::shape_range Shapes>
constexpr auto try_concat(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::try_run<detail::concat_rule>(axis, shapes);
}

/// Adds a dimension that counts equal shapes, at a position of the result or before a named dimension.
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto stack(const First& first, const Rest&... rest) {
  return detail::run<detail::stack_rule>({}, detail::constant<Axis>{}, detail::constant<Name>{}, first, rest...);
}
template <detail::axis_literal Axis, detail::literal Name = detail::no_text, any_shape First, any_shape... Rest>
constexpr auto try_stack(const First& first, const Rest&... rest) {
  return detail::try_run<detail::stack_rule>(detail::constant<Axis>{}, detail::constant<Name>{}, first, rest...);
}

template <any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto stack(const detail::axis_ref& axis, const First& first, const Rest&... rest) {
  return detail::run<detail::stack_rule>({}, axis, detail::text_ref{}, first, rest...);
}
template <any_shape First, any_shape... Rest>
constexpr auto try_stack(const detail::axis_ref& axis, const First& first, const Rest&... rest) {
  return detail::try_run<detail::stack_rule>(axis, detail::text_ref{}, first, rest...);
}

template <detail::shape_range Shapes>
[[nodiscard]] constexpr auto stack(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::run<detail::stack_rule>({}, axis, detail::text_ref{}, shapes);
}
template <detail::shape_range Shapes>
constexpr auto try_stack(const detail::axis_ref& axis, const Shapes& shapes) {
  return detail::try_run<detail::stack_rule>(axis, detail::text_ref{}, shapes);
}

/// The shape of each of several equal parts.
template <detail::axis_literal Axis, std::int64_t Parts, any_shape S>
[[nodiscard]] constexpr auto split(const S& s) {
  return detail::run<detail::split_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Parts>{});
}
template <detail::axis_literal Axis, std::int64_t Parts, any_shape S>
constexpr auto try_split(const S& s) {
  return detail::try_run<detail::split_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Parts>{});
}

template <detail::axis_literal Axis, any_shape S, detail::integer_like Parts>
[[nodiscard]] constexpr auto split(const S& s, Parts parts) {
  return detail::run<detail::split_rule>({}, s, detail::constant<Axis>{}, parts);
}
template <detail::axis_literal Axis, any_shape S, detail::integer_like Parts>
constexpr auto try_split(const S& s, Parts parts) {
  return detail::try_run<detail::split_rule>(s, detail::constant<Axis>{}, parts);
}

template <any_shape S, detail::integer_like Parts>
[[nodiscard]] constexpr auto split(const S& s, const detail::axis_ref& axis, Parts parts) {
  return detail::run<detail::split_rule>({}, s, axis, parts);
}
template <any_shape S, detail::integer_like Parts>
constexpr auto try_split(const S& s, const detail::axis_ref& axis, Parts parts) {
  return detail::try_run<detail::split_rule>(s, axis, parts);
}

/// The shapes of the parts between cuts at these positions, as in NumPy.
template <any_shape S, std::size_t Count>
constexpr auto try_split(const S& s, const detail::axis_ref& axis, const detail::number (&cuts)[Count]) {
  using parts_type = std::array<detail::dynamic_result<S>, Count + 1>;
  parts_type parts;
  for (std::size_t i = 0; i <= Count; ++i) {
    const auto part = detail::try_run<detail::cut_rule>(s, axis, i == 0 ? 0 : cuts[i - 1].saturated(),
                                                        i == Count ? INT64_MAX : cuts[i].saturated(), 1);
    if (!part) return result<parts_type>{part.error()};
    parts[i] = *part;
  }
  return result<parts_type>{parts};
}
template <any_shape S, std::size_t Count>
[[nodiscard]] constexpr auto split(const S& s, const detail::axis_ref& axis, const detail::number (&cuts)[Count]) {
  return dimlit::try_split(s, axis, cuts).value();
}
}  // namespace dimlit
