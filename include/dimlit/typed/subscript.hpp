#pragma once
#include <cstddef>
#include <dimlit/runtime/concepts.hpp>
#include <dimlit/runtime/lookup.hpp>
#include <dimlit/typed/refusal.hpp>

namespace dimlit::detail {
template <class Lazy = void>
[[nodiscard]] constexpr verdict judge_absent(const shape_ref& shape, const axis_ref& axis) noexcept {
  if (axis.is_name) return {say<Lazy>(error{errc::unknown_name}) << absent_name{shape, axis.name}};
  return {say<Lazy>(error{errc::bad_axis}) << absent_position{shape, axis.position}};
}

/// Not constexpr, so that looking up an absent name does not compile, and the error says why.
template <class S>
DIMLIT_DETAIL_HOST_DEVICE void no_such_dimension();

/// What goes between the brackets of a typed shape, layout or index: a position, or a name that the compiler looks up.
/// The name is no template argument, so no assertion can see it.
template <class S>
struct subscript {
  number position;

  consteval subscript(const char* name) : position(S::layout_type::detail_position(name)) {
#if !defined(__NVCC__) && __has_builtin(__builtin_constexpr_diag)
    if (!position.too_large) return;
    position = 0;
    const verdict absent = judge_absent<S>(access::pattern<S>(), name);
    __builtin_constexpr_diag(2, "", absent.message().view());
#else
    if (position.too_large) no_such_dimension<S>();
#endif
  }

  template <integer_like Position>
  DIMLIT_DETAIL_INLINE constexpr subscript(Position at) noexcept : position(at) {}
};
}  // namespace dimlit::detail
