#pragma once
#include <dimlit/runtime/rules/einsum.hpp>
#include <dimlit/runtime/rules/match.hpp>
#include <dimlit/runtime/rules/rearrange.hpp>
#include <dimlit/typed/run.hpp>

namespace dimlit {
/// NumPy's einsum; with spaces between them, labels are words. Labels name the result.
template <detail::literal Pattern, any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto einsum(const First& first, const Rest&... rest) {
  return detail::run<detail::einsum_rule>({}, detail::constant<Pattern>{}, first, rest...);
}
template <detail::literal Pattern, any_shape First, any_shape... Rest>
constexpr auto try_einsum(const First& first, const Rest&... rest) {
  return detail::try_run<detail::einsum_rule>(detail::constant<Pattern>{}, first, rest...);
}

template <any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto einsum(detail::text_ref pattern, const First& first, const Rest&... rest) {
  return detail::run<detail::einsum_rule>({}, pattern, first, rest...);
}
template <any_shape First, any_shape... Rest>
constexpr auto try_einsum(detail::text_ref pattern, const First& first, const Rest&... rest) {
  return detail::try_run<detail::einsum_rule>(pattern, first, rest...);
}

/// einops's rearrange. `Sizes`, such as `p=16, q=16`, gives the extents that cannot be inferred.
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, any_shape S>
[[nodiscard]] constexpr auto rearrange(const S& s) {
  return detail::run<detail::rearrange_rule>({}, s, detail::constant<Pattern>{}, detail::constant<Sizes>{});
}
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, any_shape S>
constexpr auto try_rearrange(const S& s) {
  return detail::try_run<detail::rearrange_rule>(s, detail::constant<Pattern>{}, detail::constant<Sizes>{});
}

template <any_shape S>
[[nodiscard]] constexpr auto rearrange(const S& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::run<detail::rearrange_rule>({}, s, pattern, sizes);
}
template <any_shape S>
constexpr auto try_rearrange(const S& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::try_run<detail::rearrange_rule>(s, pattern, sizes);
}

/// Checks shapes against a signature such as `B M K, K N, N`, and gives the extent of each label.
template <detail::literal Pattern, any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto match(const First& first, const Rest&... rest) {
  return detail::run<detail::match_rule>({}, detail::constant<Pattern>{}, first, rest...);
}
template <detail::literal Pattern, any_shape First, any_shape... Rest>
constexpr auto try_match(const First& first, const Rest&... rest) {
  return detail::try_run<detail::match_rule>(detail::constant<Pattern>{}, first, rest...);
}

template <any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto match(detail::text_ref pattern, const First& first, const Rest&... rest) {
  return detail::run<detail::match_rule>({}, pattern, first, rest...);
}
template <any_shape First, any_shape... Rest>
constexpr auto try_match(detail::text_ref pattern, const First& first, const Rest&... rest) {
  return detail::try_run<detail::match_rule>(pattern, first, rest...);
}
}  // namespace dimlit
