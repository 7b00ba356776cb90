#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/views/with_handle.hpp>
#include <utility>

// `[]` and `pick` of a view that has plain strides. The rule decides the result's type and finds every mistake, as for
// any call. But its program takes an unoptimised build six times as long as this, which copies the numbers that remain.
namespace dimlit::detail {
/// An extent or a stride: a constant, times a run of the numbers that a mapping stores.
struct product_place {
  std::int64_t factor = 1;
  std::size_t first = 0;
  std::size_t count = 0;
};

template <std::int64_t Factor, std::size_t First, class Run>
struct stored_product;

template <std::int64_t Factor, std::size_t First, std::size_t... Next>
struct stored_product<Factor, First, std::index_sequence<Next...>> {
  template <class Index>
  [[nodiscard]] DIMLIT_DETAIL_THIN static constexpr Index of([[maybe_unused]] const Index* stored) noexcept {
    return static_cast<Index>((static_cast<Index>(Factor) * ... * stored[First + Next]));
  }
};

[[nodiscard]] constexpr product_place place_of_stride(const mapping_ref& source, std::size_t axis) noexcept {
  const std::size_t extents = source.unknowns_among(source.rank);
  if (source.modes[axis].stride != dynamic) return {source.modes[axis].stride};
  if (!source.is_packed) return {1, extents + stored_among(source.modes, axis), 1};
  const std::size_t first = source.unknowns_among(axis + 1);
  return {shape_ref{source.extents + axis + 1, {}, {}, source.rank - axis - 1}.known_product(), first, extents - first};
}

/// Where a subscript finds its numbers.
template <std::size_t Rank>
struct subscript_places {
  product_place kept[2 * Rank];  ///< What the result stores.
  product_place strides[Rank];   ///< For each index.
  std::size_t kept_count = 0;
  std::size_t tested = 0;  ///< The handle stays where it is if any of so many first numbers, which are extents, is 0.

  /// `names` has each index's name, or none.
  constexpr subscript_places(const mapping_ref& source, const mapping_ref& result,
                             std::initializer_list<text_ref> names) noexcept {
    axis_set dropped;
    for (std::size_t place = 0; place != names.size(); ++place) {
      const text_ref name = names.begin()[place];
      const std::size_t axis = name.size == 0 ? place : source.find(to_name(name));
      dropped.insert(axis);
      strides[place] = place_of_stride(source, axis);
    }
    for (std::size_t axis = 0; axis != source.rank; ++axis) {
      if (dropped.contains(axis)) continue;
      if (source.extents[axis] == dynamic) kept[kept_count++] = {1, source.unknowns_among(axis), 1};
      for (std::size_t place = 0; source.extents[axis] == 0 && place != Rank; ++place) strides[place] = {0};
    }
    // A packed stride is 0 by itself where the rest is empty.
    if (result.is_packed) return;
    tested = kept_count;
    const mode* next = result.modes;
    for (std::size_t axis = 0; axis != source.rank; ++axis) {
      if (!dropped.contains(axis) && next++->stride == dynamic) kept[kept_count++] = place_of_stride(source, axis);
    }
  }
};

template <class Index>
[[nodiscard]] constexpr text_ref name_of_index() noexcept {
  if constexpr (is_named_index<Index>) {
    return Index::name;
  } else {
    return {};
  }
}

/// `Kept` and `Strides` list `stored_product`s; see `subscript_places`.
template <class Plan, class Result, class Kept, class Strides, class Tested>
struct subscript_by_products;

template <class Plan, class Result, class... Kept, class... Stride, std::size_t... Tested>
struct subscript_by_products<Plan, Result, void(Kept...), void(Stride...), std::index_sequence<Tested...>> {
  template <class T, class Mapping, class... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const view<T, Mapping>& source,
                                                               const Indices&... indices) noexcept {
    using index_type = typename Mapping::index_type;
    const index_type* stored = nullptr;
    if constexpr (!std::is_empty_v<Mapping>)
      stored = static_cast<const typename mapping_access<Mapping>::storage&>(source.value).stored;
    [[maybe_unused]] const typename mapping_access<Result>::storage kept{Kept::of(stored)...};
    const bool is_empty = ((kept.stored[Tested] == 0) || ...);
    const auto moved =
        (((is_empty ? index_type{0} : static_cast<index_type>(plain_index(indices))) * Stride::of(stored)) + ...);
    using made = view<typename elements<T>::template moved<Plan>, Result>;
    if constexpr (std::is_empty_v<Result>) {
      return made{valid_tag{}, source.data_ + static_cast<std::ptrdiff_t>(moved), {}};
    } else {
      return made{valid_tag{}, source.data_ + static_cast<std::ptrdiff_t>(moved), DIMLIT_DETAIL_BIT_CAST(kept, Result)};
    }
  }
};

/// Turns the places into types, so that an unoptimised build has no table to read.
template <class Rule, class View, class... Indices>
struct subscript_products {
  using planned = plan<Rule, View, Indices...>;
  using result = described_mapping<planned>;
  static constexpr subscript_places<View::rank()> places{mapping_access<typename View::mapping_type>::pattern(),
                                                         mapping_access<result>::pattern(),
                                                         {name_of_index<Indices>()...}};

  template <std::size_t... Kept, std::size_t... Place>
  DIMLIT_DETAIL_HOST_DEVICE static subscript_by_products<
      planned, result,
      void(stored_product<places.kept[Kept].factor, places.kept[Kept].first,
                          std::make_index_sequence<places.kept[Kept].count>>...),
      void(stored_product<places.strides[Place].factor, places.strides[Place].first,
                          std::make_index_sequence<places.strides[Place].count>>...),
      std::make_index_sequence<places.tested>>
  choose(std::index_sequence<Kept...> kept, std::index_sequence<Place...> indices);

  using type = decltype(choose(std::make_index_sequence<places.kept_count>{}, std::index_sequence_for<Indices...>{}));
};

template <class Rule, class View, class... Indices>
struct direct_subscript<plan<Rule, View, Indices...>> : subscript_products<Rule, View, Indices...>::type {};
}  // namespace dimlit::detail
