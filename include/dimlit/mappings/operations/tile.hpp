#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/operations/nested_axis.hpp>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/tile_grid.hpp>

namespace dimlit {
namespace detail {
/// The dimensions of `tile_grid`, each with the axis that it cuts.
template <class Number>
struct tile_cuts {
  struct cut {
    std::size_t axis;
    std::int64_t size;
    Number tiles;
  };

  const shape_ref* shape;
  cut at[Number::most_axes];
  std::size_t count = 0;

  constexpr tile_cuts(rule_context<Number>& context, const shape_ref& whole, text_ref sizes, bool only_whole) noexcept
      : shape(&whole) {
    for_each_tiled(context, whole, sizes, [&](std::size_t axis, std::int64_t size) {
      const dimension<Number> side = context.at(whole, axis);
      at[count++] = {axis, size,
                     only_whole ? context.divide_down(side.extent, size) : context.divide_up(side.extent, size)};
      if (only_whole && side.extent.most < size) {
        context.fail(errc::out_of_bounds) << "a tile of " << size << " does not fit into " << side;
      }
    });
  }

  [[nodiscard]] constexpr dimension<Number> named(std::size_t i) const noexcept {
    return {at[i].tiles, shape->name(at[i].axis)};
  }

  /// For each cut, the index that belongs to it.
  [[nodiscard]] constexpr argument_order match(rule_context<Number>& context, auto spelled) const noexcept {
    std::int64_t extents[Number::most_axes];
    name_key keys[Number::most_axes];
    name_word words[Number::most_axes];
    shape_builder grid{extents, keys, words, Number::most_axes};
    for (std::size_t i = 0; i != count; ++i) {
      grid.push_from(at[i].tiles.known() ? at[i].tiles.value() : dynamic, *shape, at[i].axis);
    }
    return match_in_rule(context, grid.ref(), spelled);
  }

  /// Without the values, which device code does not show, it is the shape that tells a reader most.
  constexpr void refuse_index(rule_context<Number>& context, std::size_t place, const input_number& index,
                              bool only_whole) const noexcept {
    if (only_whole && !context.is_tracing()) {
      context.fail(errc::out_of_bounds) << "tile " << index << " of size " << at[place].size << " is not inside "
                                        << context.at(*shape, at[place].axis);
    } else if (context.is_tracing()) {
      const auto out = context.fail(errc::out_of_bounds) << "the index is outside the ";
      for (std::size_t i = 0; i != count; ++i) out << (i == 0 ? "" : " by ") << at[i].tiles;
      out << " tiles of " << *shape;
    } else {
      const auto out = context.fail_without_name(errc::out_of_bounds)
                       << "tile " << index << " is out of bounds for " << named(place);
      for (std::size_t i = 0; i != count; ++i) out << (i == 0 ? " of (" : ", ") << named(i);
      out << ")";
    }
  }
};

template <bool OnlyWhole>
struct tile_rule : gives_submapping {
  static constexpr const char* name = OnlyWhole ? "whole_tile" : "tile";
  static constexpr bool only_cuts = true;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, text_ref sizes, auto spelled,
                              const auto&... indices) noexcept {
    const tile_cuts<Number> cuts{context, mapping, sizes, OnlyWhole};
    if (context.failed()) return;
    const argument_order order = cuts.match(context, spelled);
    if (context.failed()) return;
    Number extents[Number::most_axes];
    axis_set tiled;
    for (std::size_t axis = 0; axis != mapping.rank; ++axis) extents[axis] = modes.axes[axis].size;
    for (std::size_t i = 0; i != cuts.count; ++i) tiled.insert(cuts.at[i].axis);
    // An empty axis that is cut has no tile. If another is empty, there is no element to move to.
    const Number empty = is_empty(context, mapping, tiled);
    for (std::size_t i = 0; i != cuts.count; ++i) {
      const auto [axis, size, tiles] = cuts.at[i];
      mode_list<Number> starts{context};
      const std::int64_t blocks = tiles.most <= 1 ? 0 : push_inner_steps(starts, modes, axis, size);
      if (context.failed()) return;
      const input_number given = nth_input(order.at[i], indices...);
      Number index = context.at_run_time(context.input(given.given.saturated(), given.node), INT64_MIN, INT64_MAX);
      if (!context.is_index(index, tiles)) return cuts.refuse_index(context, i, given, OnlyWhole);
      extents[axis] = OnlyWhole ? size : clipped(context, extents[axis], size, index);
      if (blocks == 0) continue;
      const Number offset = start_of(starts, context.select(empty, 0, index), blocks, modes.outer(axis).stride);
      out.origin = context.add_within(out.origin, offset, context.largest());
    }
    out.is_packed = OnlyWhole && mapping.is_packed && cuts.count == 1 && tiled.contains(0);
    for (std::size_t axis = 0; axis != mapping.rank; ++axis) {
      context.append({extents[axis], mapping.name(axis)});
      out.extend(modes, axis);
      // A tile of whole blocks keeps every mode, so that its stride is still that between blocks.
      if (tiled.contains(axis) && extents[axis].most < modes.block(modes.axes[axis]).least) {
        out.drop_unused(extents[axis].most);
      }
      if (tiled.contains(axis)) out.resize(extents[axis]);
      out.close();
    }
  }

 private:
  /// Where a tile starts, given the modes that count tiles inside a block, and how many blocks a tile spans.
  template <class Number>
  static constexpr Number start_of(mode_list<Number>& starts, const Number& index, std::int64_t blocks,
                                   const Number& stride) noexcept {
    starts.push_plain(1, stride);
    return offset_along(starts, 0, starts.context.multiply_within(index, blocks, starts.context.largest()));
  }

  template <class Number>
  static constexpr Number clipped(rule_context<Number>& context, const Number& whole, std::int64_t size,
                                  const Number& index) noexcept {
    if (whole.known() && (whole.least <= size || whole.least % size == 0)) return smaller(whole.least, size);
    const Number rest = context.subtract(whole, context.multiply_within(index, size, context.largest()));
    if constexpr (Number::arithmetic::has_expressions) {
      return context.smaller(rest, size);
    } else {
      return context.at_run_time(context.select(context.is_less(size, rest), size, rest), 0, size);
    }
  }
};

}  // namespace detail

/// The tile at an index of `tile_grid`. Tiles at the edge are smaller; an extent is static if all tiles share it.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto tile(View&& v, const Indices&... indices) {
  using rule = detail::tile_rule<false>;
  using order = detail::index_order<Indices...>;
  const auto& whole = detail::operand(static_cast<View&&>(v));
  return detail::run<rule>({}, whole, detail::constant<Sizes>{}, order{}, detail::plain_index(indices)...);
}

/// `tile`, returning its error in place of raising it.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
constexpr auto try_tile(View&& v, const Indices&... indices) {
  return detail::try_run<detail::tile_rule<false>>(detail::operand(static_cast<View&&>(v)), detail::constant<Sizes>{},
                                                   detail::index_order<Indices...>{}, detail::plain_index(indices)...);
}

/// The tile at an index that must be inside `tile_grid`.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto tile(unchecked_t /*tag*/, View&& v, const Indices&... indices) {
  using rule = detail::assumed<detail::tile_rule<false>>;
  return detail::run<rule>({}, detail::operand(static_cast<View&&>(v)), detail::constant<Sizes>{},
                           detail::index_order<Indices...>{}, detail::plain_index(indices)...);
}

/// A tile whose extents are static even if the view's are not. It fails if the tile passes the edge.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto whole_tile(View&& v, const Indices&... indices) {
  using rule = detail::tile_rule<true>;
  using order = detail::index_order<Indices...>;
  const auto& whole = detail::operand(static_cast<View&&>(v));
  return detail::run<rule>({}, whole, detail::constant<Sizes>{}, order{}, detail::plain_index(indices)...);
}

/// `whole_tile`, returning its error in place of raising it.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
constexpr auto try_whole_tile(View&& v, const Indices&... indices) {
  return detail::try_run<detail::tile_rule<true>>(detail::operand(static_cast<View&&>(v)), detail::constant<Sizes>{},
                                                  detail::index_order<Indices...>{}, detail::plain_index(indices)...);
}

/// A tile of static extents, which must not pass the edge.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto whole_tile(unchecked_t /*tag*/, View&& v, const Indices&... indices) {
  using rule = detail::assumed<detail::tile_rule<true>>;
  return detail::run<rule>({}, detail::operand(static_cast<View&&>(v)), detail::constant<Sizes>{},
                           detail::index_order<Indices...>{}, detail::plain_index(indices)...);
}

DIMLIT_DETAIL_BY_VALUE(tile, (detail::literal Text, ), (Text))
DIMLIT_DETAIL_BY_VALUE(whole_tile, (detail::literal Text, ), (Text))
}  // namespace dimlit
