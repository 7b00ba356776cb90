#pragma once
#include <dimlit/text/attributes.hpp>
#include <type_traits>

namespace dimlit {
// Each tries `T` itself first, which instantiates nothing.

/// A typed or run-time shape.
template <class T>
concept any_shape =
    requires { typename T::detail_shape_tag; } || requires { typename std::remove_reference_t<T>::detail_shape_tag; };

/// A typed or run-time layout.
template <class T>
concept any_layout =
    requires { typename T::detail_layout_tag; } || requires { typename std::remove_reference_t<T>::detail_layout_tag; };

namespace detail {
template <class T>
concept shape_or_layout = any_shape<T> || any_layout<T>;

/// A shape or layout whose type fixes its names.
template <class T>
concept typed = requires { typename T::layout_type; };

/// What stands in for the value of a call that did not compile.
template <class T>
concept is_placeholder = requires { typename T::detail_placeholder_tag; };

/// The engine's way into the private parts of shapes and layouts.
struct access {
  /// Something that is or derives from `shape_ref`, and lasts no longer than `shape`.
  template <class S>
  DIMLIT_DETAIL_INLINE static constexpr auto ref(const S& shape) noexcept {
    if constexpr (!typed<S>) {
      return shape.ref();
    } else if constexpr (any_shape<S>) {
      return S::detail_ref(shape);
    } else {
      return S::detail_names();
    }
  }
  /// What a typed shape's or layout's type fixes, with `dynamic` for the rest.
  template <class S>
  static constexpr auto pattern() noexcept {
    if constexpr (any_shape<S>) {
      return S::detail_pattern(static_cast<const S*>(nullptr));
    } else {
      return S::detail_names();
    }
  }
  template <class S>
  DIMLIT_DETAIL_INLINE static constexpr auto& table(S& shape) noexcept {
    return shape.table_;
  }
};
}  // namespace detail
}  // namespace dimlit
