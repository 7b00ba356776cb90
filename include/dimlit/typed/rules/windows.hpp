#pragma once
#include <dimlit/runtime/rules/conv.hpp>
#include <dimlit/runtime/rules/pool.hpp>
#include <dimlit/typed/run.hpp>
#include <dimlit/typed/window_argument.hpp>

namespace dimlit {
/// Named operands are read by name (N, C; O, I; the spatial names), and unnamed ones in ONNX's order. The result keeps
/// the input's names and order. I counts the channels of one group.
template <window Window = detail::default_window, any_shape Input, any_shape Weights>
[[nodiscard]] constexpr auto conv(const Input& input, const Weights& weights) {
  return detail::run<detail::conv_rule<false>>({}, input, weights, detail::constant<Window>{});
}
template <window Window = detail::default_window, any_shape Input, any_shape Weights>
constexpr auto try_conv(const Input& input, const Weights& weights) {
  return detail::try_run<detail::conv_rule<false>>(input, weights, detail::constant<Window>{});
}

template <any_shape Input, any_shape Weights>
[[nodiscard]] constexpr auto conv(const Input& input, const Weights& weights, const window& sliding) {
  return detail::run<detail::conv_rule<false>>({}, input, weights, sliding);
}
template <any_shape Input, any_shape Weights>
constexpr auto try_conv(const Input& input, const Weights& weights, const window& sliding) {
  return detail::try_run<detail::conv_rule<false>>(input, weights, sliding);
}

/// As `conv`, but O counts the channels of one group, and unnamed weights are (I, O, spatial...).
template <window Window = detail::default_window, any_shape Input, any_shape Weights>
[[nodiscard]] constexpr auto conv_transpose(const Input& input, const Weights& weights) {
  return detail::run<detail::conv_rule<true>>({}, input, weights, detail::constant<Window>{});
}
template <window Window = detail::default_window, any_shape Input, any_shape Weights>
constexpr auto try_conv_transpose(const Input& input, const Weights& weights) {
  return detail::try_run<detail::conv_rule<true>>(input, weights, detail::constant<Window>{});
}

template <any_shape Input, any_shape Weights>
[[nodiscard]] constexpr auto conv_transpose(const Input& input, const Weights& weights, const window& sliding) {
  return detail::run<detail::conv_rule<true>>({}, input, weights, sliding);
}
template <any_shape Input, any_shape Weights>
constexpr auto try_conv_transpose(const Input& input, const Weights& weights, const window& sliding) {
  return detail::try_run<detail::conv_rule<true>>(input, weights, sliding);
}

/// The window needs a size.
template <window Window, any_shape Input>
[[nodiscard]] constexpr auto pool(const Input& input) {
  return detail::run<detail::pool_rule>({}, input, detail::constant<Window>{});
}
template <window Window, any_shape Input>
constexpr auto try_pool(const Input& input) {
  return detail::try_run<detail::pool_rule>(input, detail::constant<Window>{});
}

template <any_shape Input>
[[nodiscard]] constexpr auto pool(const Input& input, const window& sliding) {
  return detail::run<detail::pool_rule>({}, input, sliding);
}
template <any_shape Input>
constexpr auto try_pool(const Input& input, const window& sliding) {
  return detail::try_run<detail::pool_rule>(input, sliding);
}
}  // namespace dimlit
