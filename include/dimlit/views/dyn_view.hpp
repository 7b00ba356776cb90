#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/dyn_mapping.hpp>
#include <dimlit/mappings/formats/strided.hpp>
#include <dimlit/mappings/operations/subscript.hpp>
#include <dimlit/views/cast.hpp>

namespace dimlit {
namespace detail {
template <class T>
concept dyn_layout_argument = any_shape<T> || own_mapping<T>;

template <dyn_layout_argument Given>
constexpr result<deferred<dyn_mapping, Given>> mapping_for(const Given& given) {
  using made = deferred<dyn_mapping, Given>;
  if constexpr (own_mapping<Given>) {
    return made{given};
  } else if constexpr (typed<Given>) {
    return made{dimlit::packed(given)};
  } else {
    return dimlit::try_packed(given);
  }
}

template <class T>
concept run_time_offsets = of_kind<T, kind::dyn_shape | kind::dyn_mapping>;

// What `dyn_view` says of arguments that it cannot take. These have nothing for the others.

template <class Storage, class Offsets>
struct parts_refusal {};

template <temporary_storage Storage, dyn_layout_argument Offsets>
struct parts_refusal<Storage, Offsets> : refusal<explain_temporary<call_named<"dyn_view">, Storage>> {};

template <class Storage, other_than<kind::shape | kind::mapping | kind::failed> Other>
struct parts_refusal<Storage, Other> : wrong_kind<call_named<"dyn_view">, kind::shape | kind::mapping, kind_of<Other>> {
};

template <class Source>
struct source_refusal {};

template <other_than<kind::view> Other>
struct source_refusal<Other> : wrong_kind<call_named<"dyn_view">, kind::view, kind_of<std::remove_cvref_t<Other>>> {};

template <temporary_array Array>
struct source_refusal<Array> : refusal<explain_temporary<call_named<"dyn_view">, Array>> {};

/// Fails unless so many elements hold a mapping's span.
template <bool IsAddressLimit, class Mapping>
constexpr result<void> check_span(const Mapping& mapping, std::size_t available) {
  if (std::cmp_less_equal(mapping.required_span_size(), available)) return {};
  return span_failure<Mapping, IsAddressLimit>::explain(mapping, available);
}
}  // namespace detail

/// What the constructor of `dyn_view` does with storage, returning the error in place of raising it.
template <detail::sized_storage Storage, detail::dyn_layout_argument ShapeOrMapping>
  requires(!detail::shape_or_mapping<ShapeOrMapping>)
constexpr result<dyn_view<detail::stored_element<Storage>>> try_view(Storage&& storage, const ShapeOrMapping& offsets) {
  const auto mapping = detail::mapping_for(offsets);
  if (!mapping) return mapping.error();
  const std::size_t available = detail::size_of(storage);
  if (detail::has_gaps(storage, available)) return detail::gaps_failure::explain();
  if (const auto fits = detail::check_span<false>(*mapping, available); !fits) return fits.error();
  return dyn_view<detail::stored_element<Storage>>{detail::valid_tag{}, std::data(storage) - mapping->min_offset(),
                                                   *mapping};
}

/// A view whose rank, names and strides are chosen at run time. `cast` and `dispatch` give it a type.
template <class T>
class dyn_view {
  using data_type = typename detail::elements<T>::data;

 public:
  using element_type = typename detail::elements<T>::type;
  using mapping_type = detail::deferred<dyn_mapping, T>;
  using shape_type = detail::deferred<dyn_shape, T>;
  using index_type = std::int64_t;
  using detail_elements = T;
  static constexpr detail::kinds detail_kind = detail::kind::dyn_view;

  /// A null view of one dimension, with no elements.
  constexpr dyn_view() noexcept : dyn_view(detail::valid_tag{}, data_type{}, dimlit::packed(shape_type{0})) {}

  /// Packed, if it is given a shape.
  constexpr dyn_view(typename detail::elements<T>::given origin, const detail::dyn_layout_argument auto& offsets)
      : dyn_view(detail::valid_tag{}, origin.address, detail::mapping_for(offsets).value()) {
    detail::check_span<true>(mapping_, PTRDIFF_MAX / sizeof(T)).value();
  }

  /// From an array, a container or a span, which is checked to be large enough and to have no gaps.
  template <detail::sized_storage Storage>
    requires std::is_convertible_v<detail::stored_element<Storage> (*)[], T (*)[]>
  constexpr dyn_view(Storage&& storage, const detail::dyn_layout_argument auto& offsets)
      : dyn_view(dimlit::try_view(storage, detail::mapping_for(offsets).value()).value()) {}

  template <class Storage, detail::integer_range Strides = detail::number_list>
    requires std::is_constructible_v<dyn_view, Storage, mapping_type>
  constexpr dyn_view(Storage&& storage, const shape_type& extents, const Strides& strides)
      : dyn_view(static_cast<Storage&&>(storage), dimlit::strided(extents, strides)) {}

  /// From any view or array that has one of dimlit's mappings.
  template <detail::view_like Other>
    requires(!std::is_same_v<std::remove_cvref_t<Other>, dyn_view> && detail::has_elements<Other, T> &&
             detail::own_mapping<typename std::remove_reference_t<Other>::mapping_type> &&
             !detail::temporary_array<Other>)
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint leaves copies to the copy constructor
  constexpr dyn_view(Other&& other) noexcept : data_(other.data()), mapping_(other.mapping()) {}

  /// From a temporary array, which must outlast it.
  template <detail::temporary_array Array>
    requires detail::has_elements<Array, T> && detail::own_mapping<typename Array::mapping_type>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint leaves copies to the copy constructor
  constexpr dyn_view(Array&& other DIMLIT_DETAIL_BORROWS) noexcept : dyn_view(other.view()) {}

  // NOLINTNEXTLINE(modernize-pass-by-value): a mapping owns no heap, so a move would be a second copy
  constexpr dyn_view(detail::valid_tag /*tag*/, data_type origin, const mapping_type& offsets) noexcept
      : data_(origin), mapping_(offsets) {}

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return mapping_.rank(); }

  /// The address of offset 0, or the handle.
  [[nodiscard]] constexpr data_type data() const noexcept { return data_; }

  /// Where each index lies.
  [[nodiscard]] constexpr const mapping_type& mapping() const& noexcept DIMLIT_DETAIL_BORROWS { return mapping_; }

  /// Where each index lies.
  [[nodiscard]] constexpr mapping_type mapping() const&& noexcept { return mapping_; }

  /// The names and extents.
  [[nodiscard]] constexpr const shape_type& shape() const& noexcept DIMLIT_DETAIL_BORROWS { return mapping_.shape(); }

  /// The names and extents.
  [[nodiscard]] constexpr shape_type shape() const&& noexcept { return mapping_.shape(); }

  /// The number of elements.
  [[nodiscard]] constexpr index_type size() const noexcept { return mapping_.size(); }

  /// Whether the offsets are those of `packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept { return mapping_.is_contiguous(); }

  /// Whether an element exists, as in a masked view. Here they all do.
  [[nodiscard]] static constexpr bool inside(const auto&... /*indices*/) noexcept { return true; }

  /// An element by position, by name with `at`, or by a range of integers.
  template <class... Indices>
    requires std::is_invocable_v<const mapping_type&, const Indices&...>
  constexpr decltype(auto) operator()(const Indices&... indices) const {
    return data_[mapping_(indices...)];
  }

  /// Drops a dimension: the first, or the one that `at` names. The index is checked.
  [[nodiscard]] constexpr dyn_view operator[](detail::one_index auto index) const {
    return detail::run<detail::subscript_rule>({}, *this, index);
  }

 private:
  data_type data_;
  mapping_type mapping_;
};

template <>
class dyn_view<detail::placeholder> : public detail::placeholder {
 public:
  using placeholder::placeholder;
};

/// What `view{data, dyn_shape}` and `view{data, dyn_mapping}` give: a `dyn_view` in all but name.
template <class T>
class view<T, dyn_mapping> : public dyn_view<T> {
 public:
  using dyn_view<T>::dyn_view;

  constexpr view(const dyn_view<T>& same) noexcept : dyn_view<T>(same) {}
};

template <class T, detail::run_time_offsets Offsets>
DIMLIT_DETAIL_GUIDE view(T*, const Offsets&) -> view<T, dyn_mapping>;

template <detail::sized_storage Storage, detail::run_time_offsets Offsets>
  requires(!std::is_array_v<std::remove_reference_t<Storage>>)
DIMLIT_DETAIL_GUIDE view(Storage&&, const Offsets&) -> view<detail::stored_element<Storage>, dyn_mapping>;

template <detail::handle_like Handle, detail::run_time_offsets Offsets>
DIMLIT_DETAIL_GUIDE view(const Handle&, const Offsets&)
    -> view<typename detail::elements_at<Handle>::type, dyn_mapping>;

template <class Storage, detail::run_time_offsets Offsets>
DIMLIT_DETAIL_GUIDE view(Storage&&, const Offsets&)
    -> view<int, decltype(refuse(static_cast<typename detail::temporary_refusal<Storage>::refused_type*>(nullptr)))>;

template <detail::handle_like Handle, detail::dyn_layout_argument Offsets, class Strides = detail::number_list>
DIMLIT_DETAIL_GUIDE dyn_view(const Handle&, const Offsets&, const Strides& = {})
    -> dyn_view<typename detail::elements_at<Handle>::type>;

template <class Source>
DIMLIT_DETAIL_GUIDE dyn_view(Source&&)
    -> dyn_view<decltype(refuse(static_cast<typename detail::source_refusal<Source>::refused_type*>(nullptr)))>;

template <class Storage, class Offsets, class Strides = detail::number_list>
DIMLIT_DETAIL_GUIDE dyn_view(Storage&&, const Offsets&, const Strides& = {}) -> dyn_view<
    decltype(refuse(static_cast<typename detail::parts_refusal<Storage, Offsets>::refused_type*>(nullptr)))>;

template <class T, detail::dyn_layout_argument Offsets, class Strides = detail::number_list>
DIMLIT_DETAIL_GUIDE dyn_view(T*, const Offsets&, const Strides& = {}) -> dyn_view<T>;

template <detail::sized_storage Storage, detail::dyn_layout_argument Offsets, class Strides = detail::number_list>
  requires(!std::is_array_v<std::remove_reference_t<Storage>>)
DIMLIT_DETAIL_GUIDE dyn_view(Storage&&, const Offsets&, const Strides& = {})
    -> dyn_view<detail::stored_element<Storage>>;

template <class T, class Mapping>
DIMLIT_DETAIL_GUIDE dyn_view(view<T, Mapping>) -> dyn_view<typename detail::elements<T>::plain>;

template <detail::owns_elements Array>
DIMLIT_DETAIL_GUIDE dyn_view(Array&) -> dyn_view<detail::elements_of<Array>>;
}  // namespace dimlit
