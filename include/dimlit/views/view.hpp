#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/errors/result.hpp>
#include <dimlit/mappings/basic_mapping.hpp>
#include <dimlit/mappings/convert.hpp>
#include <dimlit/support/compact.hpp>
#include <dimlit/views/direct_subscript.hpp>
#include <dimlit/views/handle.hpp>
#include <dimlit/views/storage.hpp>
#include <dimlit/views/with_handle.hpp>

namespace dimlit {
namespace detail {
template <class T>
struct mapping_type_of {
  using type = T;
};
template <class Form, std::int64_t... Extents>
struct mapping_type_of<basic_shape<Form, Extents...>> {
  using type = packed_mapping<basic_shape<Form, Extents...>>;
};

template <class T>
concept shape_or_mapping = typed_shape<T> || typed_mapping<T> || foreign_mapping<T>;

template <class Mapping>
concept is_packed_mapping = own_mapping<Mapping> && mapping_access<Mapping>::is_packed;

/// The offset of an index that may be given by name, through a mapping that takes indices in order.
template <class Mapping, class... Indices, std::size_t... Axis>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto foreign_offset([[maybe_unused]] std::index_sequence<Axis...> axes,
                                                                 const Mapping& mapping,
                                                                 [[maybe_unused]] const Indices&... indices) {
  if constexpr (sizeof...(Axis) == 0) {
    return mapping();
  } else {
    using matched = indexing<shape_of_mapping<Mapping>, Indices...>;
    if constexpr (checks_preconditions) matched::check(mapping.shape(), indices...);
    const auto index = matched::template arrange<typename shape_of_mapping<Mapping>::index_type>(axes, indices...);
    return mapping(index.at[Axis]...);
  }
}

template <class Mapping>
[[nodiscard]] constexpr Mapping null_mapping() noexcept {
  if constexpr (own_mapping<Mapping>) {
    const std::int64_t zeros[Mapping::rank() + mapping_access<Mapping>::table::stored + 1]{};
    return detail::from_stored(static_cast<Mapping*>(nullptr), zeros);
  } else {
    return {};
  }
}

/// The elements are `T`s, perhaps less const. A temporary array is safe to read while a call lasts, but not to write.
template <class View, class T>
concept has_elements =
    (std::is_same_v<elements_of<View>, T> || std::is_same_v<elements_of<View>, std::remove_const_t<T>>) &&
    (std::is_const_v<T> || !temporary_array<View>);

template <class Other, class T, class Mapping>
concept converts_to_view =
    view_like<Other> && !std::is_same_v<std::remove_cvref_t<Other>, view<T, Mapping>> &&
    has_elements<Other, typename elements<T>::plain> &&
    (elements<T>::alignment == 0 || elements<T>::template admits<std::remove_cvref_t<Other>, Mapping>) &&
    (std::is_same_v<typename std::remove_reference_t<Other>::mapping_type, Mapping> ||
     promises_as_much<typename std::remove_reference_t<Other>::mapping_type, Mapping>);

/// What `view` says of a second argument that it cannot take. It has nothing for the others.
template <kinds Given>
struct offsets_refusal {};

template <kinds Given>
  requires((Given & (kind::layout | kind::dyn_symbolic | kind::view | kind::composite_view | kind::distribution |
                     kind::pointer | kind::failed | kind::symbolic_mapping)) != 0)
struct offsets_refusal<Given>
    : wrong_kind<call_named<"view">, (kind::shape & ~kind::dyn_symbolic) | kind::mapping, Given> {};

template <kinds Given>
  requires((Given & (kind::dyn_shape | kind::dyn_mapping)) != 0 && !is_defined<dyn_view<constant<Given>>>)
struct offsets_refusal<Given> : refusal<explain_missing_header<deferred<call_named<"view">, constant<Given>>, true>> {};

template <class S>
struct strided_mapping {
  using type = S;
};

template <class Form, std::int64_t... Extents>
struct strided_mapping<basic_shape<Form, Extents...>> {
  template <int... Axis>
  DIMLIT_DETAIL_HOST_DEVICE static listed_modes<fixed_mode<Extents, dynamic, Axis>...> modes(
      std::integer_sequence<int, Axis...> axes);

  using type = basic_mapping<basic_shape<Form, Extents...>,
                             decltype(modes(std::make_integer_sequence<int, sizeof...(Extents)>{}))>;
};

template <class View>
constexpr error explain_foreign_stride() {
  return {errc::invalid_argument, "stride: the view's mapping is of your own type, and has no strides"};
}
}  // namespace detail

/// Elements that something else owns, indexed through a mapping.
template <class T, class Mapping>
class view : detail::bases::compact<Mapping> {
  using data_type = typename detail::elements<T>::data;
  using given_data = typename detail::elements<T>::given;

 public:
  using element_type = typename detail::elements<T>::type;
  using mapping_type = Mapping;
  using shape_type = detail::shape_of_mapping<Mapping>;
  using index_type = typename shape_type::index_type;
  using detail_view_tag = void;
  using detail_elements = T;
  static constexpr detail::kinds detail_kind = detail::kind::typed_view;
  static constexpr bool detail_has_promises = detail::elements<T>::alignment != 0 || detail::has_promises<Mapping>;

  /// `origin` is at offset 0: the element whose indices are all 0, unless the mapping has an origin or a swizzle.
  DIMLIT_DETAIL_INLINE constexpr view(given_data origin, DIMLIT_DETAIL_IN(Mapping) offsets)
      : detail::bases::compact<Mapping>{offsets}, data_(origin.address) {
    // An offset can pass what a pointer holds only where the index type is wider than a pointer.
    if constexpr (constexpr std::size_t most = PTRDIFF_MAX / sizeof(typename detail::elements<T>::plain);
                  detail::largest_index<index_type> > PTRDIFF_MAX) {
      if (std::cmp_greater(offsets.required_span_size(), most)) {
        detail::raise_failure<detail::span_failure<Mapping, true>>(0, offsets, most);
      }
    }
  }

  DIMLIT_DETAIL_INLINE constexpr view(given_data origin, DIMLIT_DETAIL_IN(shape_type) extents)
    requires detail::is_packed_mapping<Mapping>
      : view(origin, Mapping{detail::valid_tag{}, extents, nullptr}) {}

  /// From an array, a container or a span, which is checked to be large enough and to have no gaps.
  template <detail::sized_storage Storage, class ShapeOrMapping>
    requires std::is_constructible_v<view, T*, const ShapeOrMapping&> &&
             std::is_convertible_v<decltype(std::data(std::declval<Storage&>())), T*>
  DIMLIT_DETAIL_INLINE constexpr view(Storage&& storage, DIMLIT_DETAIL_IN(ShapeOrMapping) offsets)
      : view(static_cast<T*>(std::data(storage)), offsets) {
    using plain = std::remove_reference_t<Storage>;
    if constexpr (detail::storage_mistake<T, Mapping, plain>().code() != detail::no_error) {
      refuse(detail::mistake<detail::storage_mistake<T, Mapping, plain>>);
    } else {
      const auto available = detail::size_of(storage);
      if (detail::has_gaps(storage, available)) detail::raise_failure<detail::gaps_failure>(0);
      if (std::cmp_less(available, mapping().required_span_size())) {
        detail::raise_failure<detail::span_failure<Mapping, false>>(0, mapping(), available);
      }
      data_ -= detail::min_offset_of(mapping());
    }
  }

  /// A null view, with 0 for each `?`.
  constexpr view() noexcept
    requires detail::own_mapping<Mapping> || std::is_default_constructible_v<Mapping>
      : detail::bases::compact<Mapping>{detail::null_mapping<Mapping>()}, data_{} {}

  /// From a view or an array whose type promises at least as much.
  template <detail::converts_to_view<T, Mapping> Other>
    requires(!detail::temporary_array<Other>)
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint leaves copies to the copy constructor
  DIMLIT_DETAIL_INLINE constexpr view(Other&& other) noexcept
      : detail::bases::compact<Mapping>{detail::converted_mapping<Mapping>(other.mapping())},
        data_(detail::converted_data<Mapping>(other)) {}

  /// From a temporary array, which must outlast it.
  template <detail::converts_to_view<T, Mapping> Array>
    requires detail::temporary_array<Array>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint leaves copies to the copy constructor
  DIMLIT_DETAIL_INLINE constexpr view(Array&& other DIMLIT_DETAIL_BORROWS) noexcept : view(other.view()) {}

  /// For a part of a view, which needs no check.
  DIMLIT_DETAIL_THIN constexpr view(detail::valid_tag /*tag*/, data_type origin, const Mapping& offsets) noexcept
      : detail::bases::compact<Mapping>{offsets}, data_(origin) {}

  /// The number of dimensions.
  [[nodiscard]] static constexpr std::size_t rank() noexcept { return shape_type::rank(); }

  /// The address of offset 0, or the handle. Under an origin or a swizzle, that is not `&v(0, 0)`.
  [[nodiscard]] DIMLIT_DETAIL_THIN constexpr data_type data() const noexcept { return data_; }

  /// Where each index lies.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Mapping mapping() const noexcept { return this->held(); }

  /// The names and extents.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr shape_type shape() const noexcept { return this->held().shape(); }

  /// The number of elements.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type size() const noexcept { return shape().size(); }

  /// False for a mapping of your own that cannot say.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept {
    if constexpr (requires(Mapping offsets) { offsets.is_contiguous(); }) {
      return mapping().is_contiguous();
    } else {
      return false;
    }
  }

  /// Whether an element exists, as in a masked view. Here they all do.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool inside(
      const detail::index_argument auto&... /*indices*/) noexcept {
    return true;
  }

  /// An element by position, by name with `at`, or by a whole index.
  template <detail::index_argument... Indices>
  DIMLIT_DETAIL_THIN constexpr decltype(auto) operator()(const Indices&... indices) const {
    if constexpr (!detail::indexes<shape_type, Indices...>) {
      return refuse(detail::bad_indices<shape_type, Indices...>);
    } else if constexpr (detail::own_mapping<Mapping>) {
      return data_[detail::mapping_access<Mapping>::offset(this->held(), indices...)];
    } else {
      return data_[detail::foreign_offset(std::make_index_sequence<rank()>{}, this->held(), indices...)];
    }
  }

  /// Drops a dimension: the first, or the one that `at` names. Of the only dimension, it gives the element.
  template <detail::one_index Index>
  DIMLIT_DETAIL_THIN constexpr decltype(auto) operator[](Index index) const {
    if constexpr (rank() == 1) {
      return (*this)(index);
    } else {
      return detail::run<detail::assumed<detail::deferred<detail::subscript_rule, Index>>>({}, *this, index);
    }
  }

 private:
  template <class Plan, class Result, class Kept, class Strides, class Checked>
  friend struct detail::subscript_by_products;

  data_type data_;
};

template <class T>
class view<T, detail::placeholder> : public detail::placeholder {
 public:
  using placeholder::placeholder;
};

template <class T, detail::shape_or_mapping ShapeOrMapping>
DIMLIT_DETAIL_GUIDE view(T*, const ShapeOrMapping&) -> view<T, typename detail::mapping_type_of<ShapeOrMapping>::type>;

template <detail::sized_storage Storage, detail::shape_or_mapping ShapeOrMapping>
  requires(!std::is_array_v<std::remove_reference_t<Storage>>)
DIMLIT_DETAIL_GUIDE view(Storage&&, const ShapeOrMapping&)
    -> view<detail::stored_element<Storage>, typename detail::mapping_type_of<ShapeOrMapping>::type>;

template <class Storage, detail::shape_or_mapping ShapeOrMapping>
DIMLIT_DETAIL_GUIDE view(Storage&&, const ShapeOrMapping&)
    -> view<int, decltype(refuse(static_cast<typename detail::temporary_refusal<Storage>::refused_type*>(nullptr)))>;

template <detail::handle_like Handle, detail::shape_or_mapping ShapeOrMapping>
DIMLIT_DETAIL_GUIDE view(const Handle&, const ShapeOrMapping&)
    -> view<typename detail::elements_at<Handle>::type, typename detail::mapping_type_of<ShapeOrMapping>::type>;

template <
    class Storage,
    detail::other_than<detail::kind::typed_shape | detail::kind::typed_symbolic | detail::kind::typed_mapping> Other>
DIMLIT_DETAIL_GUIDE view(Storage&&, const Other&)
    -> view<int, decltype(refuse(
                     static_cast<typename detail::offsets_refusal<detail::kind_of<Other>>::refused_type*>(nullptr)))>;

template <detail::owns_elements Array>
DIMLIT_DETAIL_GUIDE view(Array&) -> view<detail::elements_of<Array>, typename Array::mapping_type>;

/// A typed view or an `array`.
template <class T>
concept any_view = requires { typename std::remove_cvref_t<T>::detail_view_tag; };

/// The type of a view of packed elements: `packed_view<const float, shape<"H, W">>`.
template <class T, typed_shape S>
using packed_view = view<T, typename detail::mapping_type_of<S>::type>;

/// The type to which any view of this shape converts, if it has one stride for each dimension.
template <class T, typed_shape S>
using strided_view = view<T, typename detail::strided_mapping<S>::type>;

/// What the constructor of `view` does, returning the error in place of raising it.
template <detail::sized_storage Storage, detail::shape_or_mapping ShapeOrMapping>
constexpr auto try_view(Storage&& storage, DIMLIT_DETAIL_IN(ShapeOrMapping) offsets) {
  using made = view<detail::stored_element<Storage>, typename detail::mapping_type_of<ShapeOrMapping>::type>;
  const auto mapping = [&] {
    if constexpr (any_shape<ShapeOrMapping>) {
      return typename made::mapping_type{detail::valid_tag{}, offsets, nullptr};
    } else {
      return offsets;
    }
  }();
  const auto available = detail::size_of(storage);
  if (detail::has_gaps(storage, available)) return result<made>{detail::error_of<detail::gaps_failure>(0)};
  if (std::cmp_less(available, mapping.required_span_size())) {
    return result<made>{
        detail::error_of<detail::span_failure<typename made::mapping_type, false>>(0, mapping, available)};
  }
  return result<made>{made{std::data(storage) - detail::min_offset_of(mapping), mapping}};
}

/// A stride of the view's mapping, by name or position.
template <detail::axis_literal Axis, detail::view_like View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto stride(const View& v) noexcept(any_view<View>) {
  if constexpr (detail::foreign_mapping<typename View::mapping_type>) {
    return refuse(detail::mistake<detail::explain_foreign_stride<View>>);
  } else if constexpr (detail::lacks_axis<typename View::shape_type, Axis>) {
    return refuse(detail::mistake<detail::absent_axis<typename View::shape_type, Axis>>);
  } else {
    return stride<Axis>(v.mapping());
  }
}
}  // namespace dimlit
