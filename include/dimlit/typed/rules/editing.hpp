#pragma once
#include <dimlit/runtime/rules/refine.hpp>
#include <dimlit/runtime/rules/resize.hpp>
#include <dimlit/typed/run.hpp>

namespace dimlit {
/// New extents for the named dimensions. Each becomes `?`, or static if it is a std::integral_constant.
template <detail::literal Names, any_shape S, detail::integer_like... Extents>
[[nodiscard]] constexpr auto with_extents(const S& s, Extents... extents) {
  return detail::run<detail::with_extents_rule>({}, s, detail::constant<Names>{}, extents...);
}
template <detail::literal Names, any_shape S, detail::integer_like... Extents>
constexpr auto try_with_extents(const S& s, Extents... extents) {
  return detail::try_run<detail::with_extents_rule>(s, detail::constant<Names>{}, extents...);
}

template <any_shape S, detail::integer_like... Extents>
[[nodiscard]] constexpr auto with_extents(const S& s, detail::text_ref names, Extents... extents) {
  return detail::run<detail::with_extents_rule>({}, s, names, extents...);
}
template <any_shape S, detail::integer_like... Extents>
constexpr auto try_with_extents(const S& s, detail::text_ref names, Extents... extents) {
  return detail::try_run<detail::with_extents_rule>(s, names, extents...);
}

template <any_shape S, detail::integer_range Extents = detail::number_list>
[[nodiscard]] constexpr auto with_extents(const S& s, detail::text_ref names, const Extents& extents) {
  return detail::run<detail::with_extents_rule>({}, s, names, extents);
}
template <any_shape S, detail::integer_range Extents = detail::number_list>
constexpr auto try_with_extents(const S& s, detail::text_ref names, const Extents& extents) {
  return detail::try_run<detail::with_extents_rule>(s, names, extents);
}

/// Adds a last dimension.
template <detail::literal Name = detail::no_text, any_shape S, detail::integer_like Extent>
[[nodiscard]] constexpr auto append(const S& s, Extent extent) {
  return detail::run<detail::append_rule>({}, s, detail::constant<Name>{}, extent);
}
template <detail::literal Name = detail::no_text, any_shape S, detail::integer_like Extent>
constexpr auto try_append(const S& s, Extent extent) {
  return detail::try_run<detail::append_rule>(s, detail::constant<Name>{}, extent);
}

template <any_shape S, detail::integer_like Extent>
[[nodiscard]] constexpr auto append(const S& s, detail::text_ref name, Extent extent) {
  return detail::run<detail::append_rule>({}, s, name, extent);
}
template <any_shape S, detail::integer_like Extent>
constexpr auto try_append(const S& s, detail::text_ref name, Extent extent) {
  return detail::try_run<detail::append_rule>(s, name, extent);
}

/// Merges the names and extents that two compatible shapes know.
template <any_shape A, any_shape B>
[[nodiscard]] constexpr auto refine(const A& a, const B& b) {
  return detail::run<detail::refine_rule>({}, a, b);
}
template <any_shape A, any_shape B>
constexpr auto try_refine(const A& a, const B& b) {
  return detail::try_run<detail::refine_rule>(a, b);
}
}  // namespace dimlit
