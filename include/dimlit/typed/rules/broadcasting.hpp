#pragma once
#include <dimlit/runtime/rules/broadcast.hpp>
#include <dimlit/runtime/rules/matmul.hpp>
#include <dimlit/typed/run.hpp>

namespace dimlit {
/// NumPy's broadcasting. Aligned dimensions that both have names must have the same one.
template <any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto broadcast(const First& first, const Rest&... rest) {
  return detail::run<detail::broadcast_rule>({}, first, rest...);
}
template <any_shape First, any_shape... Rest>
constexpr auto try_broadcast(const First& first, const Rest&... rest) {
  return detail::try_run<detail::broadcast_rule>(first, rest...);
}

/// Stretches extents of 1, and adds leading dimensions, to reach the target.
template <any_shape S, any_shape Target>
[[nodiscard]] constexpr auto broadcast_to(const S& s, const Target& target) {
  return detail::run<detail::broadcast_to_rule>({}, s, target);
}
template <any_shape S, any_shape Target>
constexpr auto try_broadcast_to(const S& s, const Target& target) {
  return detail::try_run<detail::broadcast_to_rule>(s, target);
}

/// xarray's broadcasting: every name, in the order of first use.
template <any_shape First, any_shape... Rest>
[[nodiscard]] constexpr auto broadcast_by_name(const First& first, const Rest&... rest) {
  return detail::run<detail::broadcast_by_name_rule>({}, first, rest...);
}
template <any_shape First, any_shape... Rest>
constexpr auto try_broadcast_by_name(const First& first, const Rest&... rest) {
  return detail::try_run<detail::broadcast_by_name_rule>(first, rest...);
}

/// (..., M, K) with (..., K, N) gives (..., M, N), as in NumPy. The contracted names may differ.
template <any_shape A, any_shape B>
[[nodiscard]] constexpr auto matmul(const A& a, const B& b) {
  return detail::run<detail::matmul_rule>({}, a, b);
}
template <any_shape A, any_shape B>
constexpr auto try_matmul(const A& a, const B& b) {
  return detail::try_run<detail::matmul_rule>(a, b);
}
}  // namespace dimlit
