#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/shape_ref.hpp>
#include <dimlit/text/integer.hpp>
#include <dimlit/text/text_ref.hpp>

namespace dimlit {
namespace detail {
struct keep_flag {};
}  // namespace detail

/// Tells `reduce` to keep the reduced dimensions, with extent 1.
inline constexpr detail::keep_flag keep{};

namespace detail {
/// An integer that a rule is given.
struct input_number {
  number given;
  int node = no_node;  ///< Set if the integer is not known yet.
};

/// A name, a position or `keep`.
struct axis_ref {
  text_ref name{};
  number position = 0;
  bool is_name = false;
  bool is_keep = false;

  template <text_like Text>
  constexpr axis_ref(const Text& text) noexcept : name(text), is_name(true) {}
  constexpr axis_ref(text_ref text) noexcept : name(text), is_name(true) {}
  template <passes_as<number> Position>
  constexpr axis_ref(Position at) noexcept : position(at) {}
  constexpr explicit axis_ref(keep_flag /*keep*/) noexcept : is_keep(true) {}

  [[nodiscard]] constexpr bool is_position() const noexcept { return !is_name && !is_keep; }
};

using axis_list = std::initializer_list<axis_ref>;
}  // namespace detail
}  // namespace dimlit
