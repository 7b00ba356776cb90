#pragma once
#include <cstddef>
#include <dimlit/dimensions/unchecked.hpp>
#include <dimlit/support/compiler.hpp>
#include <dimlit/support/packs.hpp>
#include <dimlit/support/text_ref.hpp>
#include <dimlit/support/type_if.hpp>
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

/// A view, an array or a `dyn_view`.
template <class T>
concept view_like = requires { typename std::remove_reference_t<T>::detail_elements; };

/// A shape or layout whose type fixes its names.
template <class T>
concept typed = requires { typename T::layout_type; };

/// A typed or run-time mapping of dimlit's own.
template <class T>
concept own_mapping = requires { typename T::detail_mapping_tag; };

template <class T>
concept typed_mapping = own_mapping<T> && typed<typename T::shape_type>;

/// A run-time symbolic shape, an expression or their like, which has its own text and comparison.
template <class T>
concept symbolic_value = requires { typename T::detail_symbolic_tag; };

/// What stands in for the value of a call that did not compile.
template <class T>
concept is_placeholder = requires { typename T::detail_placeholder_tag; };

/// Text or a layout.
template <class T>
concept names_like = text_like<T> || any_layout<T>;

/// The library's way into the private parts of its types.
struct access {
  /// Something that is or derives from `shape_ref`, and lasts no longer than `shape`.
  template <class S>
  DIMLIT_DETAIL_INLINE static constexpr auto ref(const S& shape) noexcept {
    if constexpr (!typed<S>) {
      return shape.ref();
    } else if constexpr (any_shape<S>) {
      return S::detail_form::ref(shape);
    } else {
      return S::ref();
    }
  }

  /// The names alone.
  template <class S>
  DIMLIT_DETAIL_INLINE static constexpr auto names([[maybe_unused]] const S& shape) noexcept {
    if constexpr (typed<S>) {
      return S::layout_type::ref();
    } else {
      return shape.ref();
    }
  }

  /// What a typed shape's or layout's type fixes, with `dynamic` for the rest.
  template <class S>
  static constexpr auto pattern() noexcept {
    if constexpr (any_shape<S>) {
      return S::detail_form::pattern(static_cast<const S*>(nullptr));
    } else {
      return S::layout_type::ref();
    }
  }

  template <class S>
  DIMLIT_DETAIL_INLINE static constexpr auto& table(S& shape) noexcept {
    return shape.table_;
  }
};

/// A `text_ref` or a `shape_ref`.
template <names_like Names>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto names_of(const Names& names) noexcept {
  if constexpr (any_layout<Names>) {
    return access::ref(names);
  } else {
    return text_ref{names};
  }
}

/// The most dimensions that a value of this shape or layout type has.
template <class S>
[[nodiscard]] constexpr std::size_t most_dimensions() noexcept {
  if constexpr (typed<S>) {
    return S::rank();
  } else if constexpr (shape_or_layout<S>) {
    return S::capacity();
  } else {
    return 0;
  }
}
}  // namespace detail
}  // namespace dimlit
