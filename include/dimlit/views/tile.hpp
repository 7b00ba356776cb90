#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/engine/checks.hpp>
#include <dimlit/views/derived.hpp>

namespace dimlit {
namespace detail {
/// Calls `visit` with the axis and tile size of each item of text such as `M=32, N=32`.
constexpr void for_each_tiled(auto& rule, const shape_ref& shape, text_ref sizes, auto visit) noexcept {
  dimension_reader in{sizes.data, sizes.size, grammar::shape};
  axis_set seen;
  while (in.fault.cause == nullptr && in.next()) {
    if (!in.name || in.extent < 1) {
      in.fail({errc::syntax, "expected name=size with a size of at least 1 but found", "", in.start, in.at - in.start});
    } else if (const std::size_t axis = rule.find(shape, in.name.text()); axis == not_found) {
      return;
    } else if (seen.contains(axis)) {
      in.fail(repeated_name_at(in));
    } else {
      seen.insert(axis);
      visit(axis, in.extent);
    }
  }
  if (in.fault.cause != nullptr) rule.fail(in.fault, sizes);
}

struct tile_grid_rule {
  static constexpr const char* name = "tile";
  static constexpr bool never_grows = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, text_ref sizes) noexcept {
    for_each_tiled(rule, shape, sizes, [&](std::size_t axis, std::int64_t size) {
      rule.append({rule.divide_up(rule.at(shape, axis).extent, size), shape.name(axis)});
    });
  }
};

template <class S, auto Sizes, class Axes = std::make_index_sequence<S::rank()>>
struct tiling;

/// For sizes that `tile_grid_rule` accepts.
template <class S, auto Sizes, std::size_t... Axis>
struct tiling<S, Sizes, std::index_sequence<Axis...>> {
  static constexpr const char* name = "tile";
  using index_type = typename S::index_type;

  struct cut {
    std::int64_t size = 0;  ///< 0 if the axis is not tiled.
    std::size_t place = 0;  ///< In the grid.
    std::int64_t extent = open_extent;
  };

  static constexpr auto cuts = [] {
    plain_array<cut, S::rank() + 1> all{};
    const auto whole = access::pattern<S>();
    std::size_t place = 0;
    for (dimension_reader in{value_of<Sizes>.chars, Sizes.size(), grammar::shape}; in.next();) {
      all.at[whole.find(in.name)] = {in.extent, place++};
    }
    for (std::size_t axis = 0; axis < whole.rank; ++axis) {
      const std::int64_t extent = whole.extents[axis];
      const std::int64_t size = all.at[axis].size;
      if (extent == dynamic) continue;
      all.at[axis].extent = size == 0 || extent <= size ? extent : extent % size == 0 ? size : open_extent;
    }
    return all;
  }();

  template <std::size_t Along, class Place>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr std::int64_t first([[maybe_unused]] const Place& place) noexcept {
    if constexpr (cuts.at[Along].size == 0) {
      return 0;
    } else {
      return place[value_of<cuts.at[Along].place>].value * value_of<cuts.at[Along].size>;
    }
  }

  template <class Place>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto tile_shape([[maybe_unused]] const S& whole,
                                                                      [[maybe_unused]] const Place& place) noexcept {
    [[maybe_unused]] const auto clip = [](std::int64_t rest, std::int64_t size) {
      return size != 0 && rest > size ? size : rest;
    };
    const std::int64_t all[] = {clip(static_cast<std::int64_t>(whole.template get<Axis>()) - first<Axis>(place),
                                     value_of<cuts.at[Axis].size>)...,
                                0};
    return trusted<shape_of<index_type, typename S::layout_type, cuts.at[Axis].extent...>>(all);
  }

  static constexpr bool foresee(geometry<S::rank()>& made, const geometry<S::rank()>& source, const shape_ref& shape,
                                const complaint& complain) noexcept {
    keep_strides(made, source);
    const std::int64_t sizes[] = {value_of<cuts.at[Axis].size>..., 0};
    return source.block_axis == not_found || sizes[source.block_axis] % source.block == 0 ||
           complain(errc::needs_copy, blocked_dimension{shape, source.block_axis, source.block});
  }

  template <class View, class Place>
  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, std::int64_t& offset, const View& source,
                                                    const complaint& /*complain*/,
                                                    [[maybe_unused]] const Place& place) noexcept {
    keep_strides(made, source.mapping().detail_geometry());
    // A tiled axis that is empty has no tile; another may be, and then there is no element to move to.
    const bool is_empty = ((value_of<(cuts.at[Axis].size == 0)> && source.shape().template get<Axis>() == 0) || ...);
    if (!is_empty)
      offset =
          static_cast<std::int64_t>(source.mapping().detail_offset({static_cast<index_type>(first<Axis>(place))...}));
    return true;
  }
};
}  // namespace detail

/// How many tiles of these sizes, such as `M=32, N=32`, cover a shape along each named dimension.
template <detail::literal Sizes, any_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto tile_grid(const S& s) {
  return detail::run<detail::tile_grid_rule>({}, s, detail::constant<Sizes>{});
}
template <detail::literal Sizes, any_shape S>
constexpr auto try_tile_grid(const S& s) {
  return detail::try_run<detail::tile_grid_rule>(s, detail::constant<Sizes>{});
}

/// The tile at an index of `tile_grid`. Tiles at the edge are smaller; an extent is static if all tiles share it.
template <detail::literal Sizes, any_view View, detail::index_argument... Indices>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto tile(const View& v, [[maybe_unused]] const Indices&... indices) {
  auto grid = detail::run<detail::tile_grid_rule>({}, v.shape(), detail::constant<Sizes>{});
  using grid_type = decltype(grid);
  if constexpr (detail::is_placeholder<grid_type>) {
    return grid;
  } else if constexpr (!detail::indexing<grid_type, Indices...>::is_valid) {
    return refuse(detail::bad_indices<grid_type, Indices...>);
  } else {
    using cutting = detail::tiling<typename View::shape_type, Sizes>;
    const auto place = detail::indexing<grid_type, Indices...>::template arrange<detail::number>(indices...);
    if (const std::size_t axis = detail::first_outside(grid, place); axis != detail::not_found) [[unlikely]] {
      detail::raise_explained([=] { return detail::explain_index("tile", grid, axis, place[axis]); });
    }
    return detail::derive<cutting>({}, v, cutting::tile_shape(v.shape(), place), place);
  }
}

template <detail::literal Sizes, any_view View, detail::index_argument... Indices>
constexpr auto try_tile(const View& v, [[maybe_unused]] const Indices&... indices) {
  const auto grid = dimlit::try_tile_grid<Sizes>(v.shape());
  using grid_type = typename decltype(grid)::value_type;
  if constexpr (!detail::typed<grid_type>) {
    return result<View>{grid.error()};
  } else if constexpr (constexpr detail::verdict found = detail::indexing<grid_type, Indices...>::failure();
                       found.code != errc{}) {
    return result<View>{found.to_error()};
  } else {
    using cutting = detail::tiling<typename View::shape_type, Sizes>;
    const auto place = detail::indexing<grid_type, Indices...>::template arrange<detail::number>(indices...);
    using part = result<decltype(cutting::tile_shape(v.shape(), place))>;
    const std::size_t axis = detail::first_outside(*grid, place);
    return detail::try_derive<cutting>(v,
                                       axis == detail::not_found
                                           ? part{cutting::tile_shape(v.shape(), place)}
                                           : part{detail::explain_index("tile", *grid, axis, place[axis])},
                                       place);
  }
}
}  // namespace dimlit
