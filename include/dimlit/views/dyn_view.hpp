#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/formats/of_dyn_shape.hpp>
#include <dimlit/views/cast.hpp>
#include <dimlit/views/subscript.hpp>

namespace dimlit {
namespace detail {
template <class T>
concept dyn_layout_argument = any_shape<T> || own_mapping<T>;

template <dyn_layout_argument Given>
constexpr result<dyn_mapping> mapping_for(const Given& given) {
  if constexpr (own_mapping<Given>) {
    return dyn_mapping{given};
  } else if constexpr (typed<Given>) {
    return dyn_mapping{dimlit::packed(given)};
  } else {
    return dimlit::try_packed(given);
  }
}

/// Fails unless so many elements hold a mapping's span.
template <bool IsAddressLimit, class Mapping>
constexpr result<void> check_span(const Mapping& mapping, std::size_t available) {
  if (std::cmp_less_equal(mapping.required_span_size(), available)) return {};
  return span_failure<Mapping, IsAddressLimit>::explain(mapping, available);
}
}  // namespace detail

template <class T>
class dyn_view;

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
 public:
  using element_type = T;
  using mapping_type = detail::deferred<dyn_mapping, T>;
  using shape_type = detail::deferred<dyn_shape, T>;
  using index_type = std::int64_t;
  using detail_form = void;

  /// A null view of one dimension, with no elements.
  constexpr dyn_view() noexcept : dyn_view(detail::valid_tag{}, nullptr, dimlit::packed(shape_type{0})) {}

  /// Packed, if it is given a shape.
  constexpr dyn_view(detail::element_pointer<T> origin, const detail::dyn_layout_argument auto& offsets)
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
             detail::own_mapping<typename std::remove_reference_t<Other>::mapping_type>)
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint leaves copies to the copy constructor
  constexpr dyn_view(Other&& other) noexcept : data_(other.data()), mapping_(other.mapping()) {}

  // NOLINTNEXTLINE(modernize-pass-by-value): a mapping owns no heap, so a move would be a second copy
  constexpr dyn_view(detail::valid_tag /*tag*/, T* origin, const mapping_type& offsets) noexcept
      : data_(origin), mapping_(offsets) {}

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return mapping_.rank(); }

  /// The address of offset 0.
  [[nodiscard]] constexpr T* data() const noexcept { return data_; }

  /// Where each index lies.
  [[nodiscard]] constexpr const mapping_type& mapping() const& noexcept { return mapping_; }

  /// Where each index lies.
  [[nodiscard]] constexpr mapping_type mapping() const&& noexcept { return mapping_; }

  /// The names and extents.
  [[nodiscard]] constexpr shape_type shape() const noexcept { return mapping_.shape(); }

  /// The number of elements.
  [[nodiscard]] constexpr index_type size() const noexcept { return mapping_.size(); }

  /// Whether the offsets are those of `packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept { return mapping_.is_contiguous(); }

  /// An element by position, by name with `at`, or by a range of integers.
  template <class... Indices>
    requires std::is_invocable_v<const mapping_type&, const Indices&...>
  constexpr T& operator()(const Indices&... indices) const {
    return data_[mapping_(indices...)];
  }

  /// Drops a dimension: the first, or the one that `at` names. The index is checked.
  [[nodiscard]] constexpr dyn_view operator[](detail::one_index auto index) const {
    return detail::run<detail::subscript_rule>({}, *this, index);
  }

 private:
  T* data_;
  mapping_type mapping_;
};

template <class T, class Offsets, class Strides = detail::number_list>
DIMLIT_DETAIL_GUIDE dyn_view(T*, const Offsets&, const Strides& = {}) -> dyn_view<T>;

template <detail::sized_storage Storage, class Offsets, class Strides = detail::number_list>
  requires(!std::is_array_v<std::remove_reference_t<Storage>>)
DIMLIT_DETAIL_GUIDE dyn_view(Storage&&, const Offsets&, const Strides& = {})
    -> dyn_view<detail::stored_element<Storage>>;

template <class T, class Mapping>
DIMLIT_DETAIL_GUIDE dyn_view(view<T, Mapping>) -> dyn_view<T>;

namespace detail {
/// Runs the rule of a typed view on intervals that are all known.
template <class Rule, view_like View, class... Rest>
struct dyn_view_call<Rule, View, Rest...> {
  using type = dyn_view<typename View::element_type>;

  [[nodiscard]] static constexpr type run(const type& source, const Rest&... rest) {
    return try_run(source, rest...).value();
  }

  static constexpr result<type> try_run(const type& source, const Rest&... rest) {
    shape_table<default_capacity> shape;
    error failure{no_error};
    rule_context<deferred<interval, Rule>> context{interval::arithmetic{{}}, Rule::name, shape.builder(), {}, &failure};
    const auto found = Rule::template evaluate<Rule>(context, argument<type>::lower(source),
                                                     static_cast<const lowered<Rest>&>(argument<Rest>::lower(rest))...);
    if (found.count > max_mapping_modes) {
      context.fail(errc::limit_exceeded) << "the result has too many modes; the limit is " << max_mapping_modes;
    }
    if (!require_extents(context, context.result().ref())) return failure;
    return type{valid_tag{},
                source.data() + found.moved,
                {valid_tag{}, {context.result().ref(), found.modes, found.count, false, found.swizzle, found.origin}}};
  }
};

template <class Target, class T>
struct dyn_cast_call {
  [[nodiscard]] static constexpr Target run(const auto&... arguments) { return try_run(arguments...).value(); }

  template <class Pattern, class Narrows>
  static constexpr result<Target> try_run(const dyn_view<T>& source, Pattern /*type*/, Narrows /*narrows*/) {
    error failure{no_error};
    rule_context<deferred<interval, T>> context{
        interval::arithmetic{{}}, convert_rule::name, {}, value_of<limits_of<typename Target::index_type>>, &failure};
    const auto found = convert_rule::evaluate<convert_rule>(context, argument<dyn_view<T>>::lower(source),
                                                            argument<Pattern>::get(), argument<Narrows>::get());
    if (context.failed()) return failure;
    return Target{valid_tag{}, source.data(),
                  convert_rule::from_stored(static_cast<typename Target::mapping_type*>(nullptr), found.values)};
  }
};

template <class Target, class T, class Pattern, class Narrows>
struct chosen_call<view_cast_rule<Target>, dyn_view<T>, Pattern, Narrows> {
  using type = dyn_cast_call<Target, T>;
};
}  // namespace detail
}  // namespace dimlit
