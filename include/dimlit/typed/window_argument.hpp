#pragma once
#include <dimlit/runtime/rules/sliding.hpp>
#include <dimlit/typed/arguments.hpp>

namespace dimlit::detail {
inline constexpr window default_window{};

template <>
struct lowered_constant<window> {
  using type = window_input;
};

template <>
struct argument<window> {
  static constexpr int knows = known::form;
  using type = window_input;
  static constexpr window_input lower(const window& given) noexcept { return {given}; }
  static constexpr window_input describe(program& /*steps*/) noexcept { return {{}, false}; }
};
}  // namespace dimlit::detail
