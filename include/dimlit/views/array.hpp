#pragma once
#include <cstddef>
#include <dimlit/views/view.hpp>

namespace dimlit {
namespace detail {
template <class Mapping>
[[nodiscard]] constexpr std::size_t elements_for() noexcept {
  if constexpr (std::is_empty_v<Mapping> && !is_placeholder<Mapping>) {
    return larger<std::size_t>(static_cast<std::size_t>(Mapping{}.required_span_size()), 1);
  } else {
    return 1;
  }
}
}  // namespace detail

/// Elements of its own, laid out by a static shape or mapping. It goes wherever a view does. Like a C array it is not
/// initialised unless braces follow, so it may be `__shared__`.
template <class T, detail::shape_or_mapping Layout>
struct array {
  using element_type = T;
  using mapping_type = typename detail::mapping_type_of<std::remove_cv_t<Layout>>::type;
  using shape_type = detail::shape_of_mapping<mapping_type>;
  using index_type = typename shape_type::index_type;
  using detail_view_tag = void;
  using detail_array_tag = void;
  using detail_elements = T;
  static constexpr detail::kinds detail_kind = detail::kind::typed_view;

  // Through `value_of`, or compilers go on to explain why the class is not empty.
  static_assert(detail::value_of<std::is_empty_v<mapping_type>>,
                "dimlit: an array's shape and strides cannot have a ?");

  T elements[detail::elements_for<mapping_type>()];  ///< In the order of their offsets.

  /// The number of dimensions.
  [[nodiscard]] static constexpr std::size_t rank() noexcept { return shape_type::rank(); }

  /// Where each index lies.
  [[nodiscard]] static constexpr mapping_type mapping() noexcept { return {}; }

  /// The names and extents.
  [[nodiscard]] static constexpr shape_type shape() noexcept { return mapping().shape(); }

  /// The number of elements.
  [[nodiscard]] static constexpr index_type size() noexcept { return shape().size(); }

  /// Whether the offsets are those of `packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept { return view().is_contiguous(); }

  /// The address of offset 0.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr T* data() noexcept DIMLIT_DETAIL_BORROWS { return elements - lowest; }

  /// The address of offset 0.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const T* data() const noexcept DIMLIT_DETAIL_BORROWS {
    return elements - lowest;
  }

  /// A view of the elements.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr dimlit::view<T, mapping_type> view() noexcept DIMLIT_DETAIL_BORROWS {
    return {detail::valid_tag{}, data(), mapping()};
  }

  /// A view of the elements.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr dimlit::view<const T, mapping_type> view() const noexcept
      DIMLIT_DETAIL_BORROWS {
    return {detail::valid_tag{}, data(), mapping()};
  }

  /// An element by position, by name with `at`, or by a whole index.
  DIMLIT_DETAIL_INLINE constexpr decltype(auto) operator()(const detail::index_argument auto&... indices) {
    return view()(indices...);
  }

  /// An element by position, by name with `at`, or by a whole index.
  DIMLIT_DETAIL_INLINE constexpr decltype(auto) operator()(const detail::index_argument auto&... indices) const {
    return view()(indices...);
  }

  /// Drops a dimension, as a view does.
  DIMLIT_DETAIL_INLINE constexpr decltype(auto) operator[](detail::one_index auto index) DIMLIT_DETAIL_BORROWS {
    return view()[index];
  }

  /// Drops a dimension, as a view does.
  DIMLIT_DETAIL_INLINE constexpr decltype(auto) operator[](detail::one_index auto index) const DIMLIT_DETAIL_BORROWS {
    return view()[index];
  }

 private:
  static constexpr std::ptrdiff_t lowest = [] {
    if constexpr (std::is_empty_v<mapping_type>) {
      return static_cast<std::ptrdiff_t>(detail::min_offset_of(mapping_type{}));
    } else {
      return 0;
    }
  }();
};

template <class T>
struct array<T, detail::placeholder> : detail::placeholder {};
}  // namespace dimlit
