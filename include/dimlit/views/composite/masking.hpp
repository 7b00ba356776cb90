#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/tile_grid.hpp>
#include <dimlit/views/composite/coordinates.hpp>
#include <utility>

// Giving a view an edge for each dimension that a call is about to extend.
namespace dimlit::detail {
/// The names in text such as `M=128, K=64`. The rule that follows reports any mistake in it.
struct sized_names {
  text_ref at[max_rank]{};
  std::size_t count = 0;
};

/// Those of a shape's type that may end inside a tile; or for a shape that has no type, all.
template <class S, bool OnlyRagged>
[[nodiscard]] constexpr sized_names masked_names(text_ref sizes) noexcept {
  sized_names found;
  for (dimension_reader in{sizes.data, sizes.size, grammar::shape}; in.next() && found.count != max_rank;) {
    if (!in.name || in.extent < 1) continue;
    if constexpr (typed<S>) {
      const auto shape = access::pattern<S>();
      const std::size_t axis = shape.find(in.name);
      if (axis == not_found || (OnlyRagged && shape.extents[axis] >= 0 && shape.extents[axis] % in.extent == 0))
        continue;
    }
    found.at[found.count++] = in.name.text();
  }
  return found;
}

template <class S, bool OnlyRagged, literal Sizes>
struct names_to_mask {
  static constexpr sized_names value = masked_names<S, OnlyRagged>(Sizes);
};

/// An edge's offsets are negative, whatever the view's index type.
template <class Form, std::int64_t... Extents>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto with_sign(const basic_shape<Form, Extents...>& shape) noexcept {
  if constexpr (std::is_signed_v<typename Form::index_type>) {
    return shape;
  } else {
    return shape_of<std::int64_t, typename Form::layout_type, Extents...>{shape};
  }
}

template <std::size_t Axis, class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto edge_along(const S& shape) noexcept {
  constexpr std::int64_t fixed = static_extent_of<S, Axis>;
  const auto counted = detail::with_sign(shape);
  return detail::count_along<Axis, (fixed == dynamic ? dynamic : -fixed)>(counted, -counted.template get<Axis>(),
                                                                          axes_of<S>{});
}

/// The edge of the dimension that an item of `Names` stands for.
template <class Names, std::size_t Item, class Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto named_edge(const Mapping& mapping) noexcept {
  if constexpr (typed_mapping<Mapping>) {
    return detail::edge_along<access::pattern<typename Mapping::shape_type>().find(to_name(Names::value.at[Item]))>(
        mapping.shape());
  } else {
    constexpr text_ref name = Names::value.at[Item];
    const shape_ref shape = access::ref(mapping.shape());
    const std::size_t along = shape.find(to_name(name));
    mode modes[default_capacity]{};
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      modes[axis] = {shape.extents[axis], axis == along ? 1 : 0, static_cast<std::uint8_t>(axis), true, false};
    }
    return Mapping{valid_tag{}, {shape, modes, shape.rank, false, {}, along == not_found ? 0 : -shape.extents[along]}};
  }
}

template <class View>
concept maskable = of_kind<View, kind::view> && own_mapping<typename View::mapping_type>;

/// A view as a composite one. Any other operand stays as it is.
template <class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto as_composite(const View& v) noexcept {
  if constexpr (maskable<View>) {
    return detail::make_composite<typename View::detail_elements, 1>(v.data(), v.mapping());
  } else {
    return v;
  }
}

template <class Names, class T, std::size_t Places, class... Mappings, std::size_t... Old, std::size_t... New>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto add_edges(const composite_view<T, Places, Mappings...>& v,
                                                            std::index_sequence<Old...> /*old*/,
                                                            std::index_sequence<New...> /*added*/) noexcept {
  return detail::make_composite<T, Places>(v.data(), nth_mapping<Old>(v.detail_mappings)...,
                                           detail::named_edge<Names, New>(nth_mapping<0>(v.detail_mappings))...);
}

/// A view with an edge for each dimension that `Sizes` names. Any other operand stays as it is.
template <literal Sizes, bool OnlyRagged, class View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto masked(const View& v) noexcept {
  if constexpr (maskable<View>) {
    return detail::masked<Sizes, OnlyRagged>(detail::as_composite(v));
  } else if constexpr (of_kind<View, kind::composite_view>) {
    using shape_type = typename View::shape_type;
    return detail::add_edges<names_to_mask<shape_type, OnlyRagged, Sizes>>(
        v, std::make_index_sequence<View::detail_places + View::detail_edges::size()>{},
        std::make_index_sequence<names_to_mask<shape_type, OnlyRagged, Sizes>::value.count>{});
  } else {
    return v;
  }
}
}  // namespace dimlit::detail
