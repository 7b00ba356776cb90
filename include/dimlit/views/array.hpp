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

/// The layout of a `fragment`: a shape, in an array whose views keep its alignment.
template <class S>
struct keeps_alignment {
  using detail_kept_shape = S;
};

template <class S>
struct mapping_type_of<keeps_alignment<S>> : mapping_type_of<S> {};

template <class Layout>
concept is_kept = requires { typename Layout::detail_kept_shape; };

template <class Layout>
concept array_layout = shape_or_mapping<Layout> || is_kept<Layout>;
}  // namespace detail

/// Elements of its own, laid out by a static shape or mapping. It goes wherever a view does. Like a C array it is not
/// initialised unless braces follow, so it may be `__shared__`.
template <class T, detail::array_layout Layout>
struct array {
  using element_type = typename detail::elements<T>::type;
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

 private:
  using unit = typename detail::elements<T>::unit;
  static constexpr std::size_t bytes = (detail::elements_for<mapping_type>() * detail::elements<T>::bits + 7) / 8;
  static constexpr auto alignment = static_cast<std::size_t>(detail::power_of_two_in(bytes, 16));

  template <class Element>
  using data_of = typename detail::elements<Element>::data;
  template <class Element>
  using view_of =
      dimlit::view<detail::type_if<detail::is_kept<Layout>, detail::aligned_to<Element, alignment>, Element>,
                   mapping_type>;

 public:
  static constexpr bool detail_has_promises = detail::is_kept<Layout>;

  alignas(detail::larger(alignment,
                         alignof(unit))) unit elements[bytes / sizeof(unit)];  ///< In the order of their offsets.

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
  [[nodiscard]] DIMLIT_DETAIL_THIN constexpr data_of<T> data() noexcept DIMLIT_DETAIL_BORROWS {
    return data_of<T>{elements} + -lowest;
  }

  /// The address of offset 0.
  [[nodiscard]] DIMLIT_DETAIL_THIN constexpr data_of<const T> data() const noexcept DIMLIT_DETAIL_BORROWS {
    return data_of<const T>{elements} + -lowest;
  }

  /// A view of the elements.
  [[nodiscard]] DIMLIT_DETAIL_THIN constexpr view_of<T> view() noexcept DIMLIT_DETAIL_BORROWS {
    return {detail::valid_tag{}, data(), mapping_type{}};
  }

  /// A view of the elements.
  [[nodiscard]] DIMLIT_DETAIL_THIN constexpr view_of<const T> view() const noexcept DIMLIT_DETAIL_BORROWS {
    return {detail::valid_tag{}, data(), mapping_type{}};
  }

  /// Whether an element exists, as in a masked view. Here they all do.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool inside(
      const detail::index_argument auto&... /*indices*/) noexcept {
    return true;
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
