#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/operations/tile.hpp>
#include <dimlit/views/composite/masking.hpp>

// The calls that reach past a view's edge.
namespace dimlit {
namespace detail {
/// Checks that the offsets of the missing elements fit too. `extended` has the new extents, from the source's origin.
/// A kernel runs this, so it is shorter than `offsets_fit`: the strides are known to fit, and signs are ignored.
template <class Number>
constexpr void check_extended(const mode_list<Number>& extended, const mode_list<Number>& source) noexcept {
  rule_context<Number>& context = extended.context;
  Number highest = context.magnitude(source.origin);
  bool fits = true;
  for (const mode_of<Number>& next : extended) {
    Number reach = context.magnitude(next.stride);
    fits = fits && context.try_multiply(reach, last_digit(context, next)) && context.try_add(highest, reach);
  }
  if (Number limit = context.largest() - 1; !fits || !context.at_least(limit, highest)) {
    context.fail(errc::overflow) << "past the edge of " << *source.names << " with strides " << source
                                 << ", the offsets do not fit the index type, which holds up to " << context.largest();
  }
}

struct round_up_rule : gives_shape {
  static constexpr const char* name = "round_up";
  using on_mappings = struct round_up_mapping_rule;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, text_ref sizes) noexcept {
    std::int64_t multiples[max_rank]{};
    for_each_tiled(context, shape, sizes, [&](std::size_t axis, std::int64_t size) { multiples[axis] = size; });
    for (std::size_t axis = 0; axis != shape.rank && !context.failed(); ++axis) {
      const dimension<Number> given = context.at(shape, axis);
      const auto multiple = larger<std::int64_t>(multiples[axis], 1);
      context.append({context.multiply(context.divide_up(given.extent, multiple), multiple), given.name});
    }
  }
};

struct round_up_mapping_rule : gives_submapping {
  static constexpr const char* name = "round_up";
  static constexpr kinds takes = kind::mapping_or_view;
  static constexpr bool only_cuts = true;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, text_ref sizes) noexcept {
    round_up_rule::evaluate<round_up_rule>(context, static_cast<const shape_ref&>(mapping), sizes);
    if (context.failed()) return;
    axis_set rounded;
    for_each_tiled(context, mapping, sizes, [&](std::size_t axis, std::int64_t /*size*/) { rounded.insert(axis); });
    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      out.extend(modes, axis);
      if (rounded.contains(axis)) out.resize(context.result_extent(axis));
      out.close();
    }
    check_extended(out, modes);
  }
};

struct padded_tile_rule : gives_submapping {
  static constexpr const char* name = "padded_tile";
  static constexpr kinds takes = kind::mapping_or_view;
  static constexpr bool only_cuts = true;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, text_ref sizes, auto spelled,
                              const auto&... indices) noexcept {
    const tile_cuts<Number> cuts{context, mapping, sizes, false};
    if (context.failed()) return;
    const argument_order order = cuts.match(context, spelled);
    if (context.failed()) return;

    // Every tile past the edge is as good as the first of them, whose offsets are the least likely to overflow.
    Number chosen[Number::most_axes];
    std::int64_t size_of[Number::most_axes]{};
    for (std::size_t i = 0; i != cuts.count; ++i) {
      const auto [axis, size, tiles] = cuts.at[i];
      const input_number given = nth_input(order.at[i], indices...);
      Number index = context.at_run_time(context.input(given.given.saturated(), given.node), INT64_MIN, INT64_MAX);
      if (!context.at_least(index, 0)) {
        context.fail(errc::out_of_bounds)
            << "the index " << given << " along " << context.at(mapping, axis) << " is negative";
        return;
      }
      chosen[axis] = context.at_run_time(context.select(context.is_less(index, tiles), index, tiles), 0,
                                         larger<std::int64_t>(tiles.most, 1));
      size_of[axis] = size;
    }

    mode_list<Number> extended{context};
    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      const std::int64_t size = size_of[axis];
      context.append({size == 0 ? modes.axes[axis].size : size, mapping.name(axis)});
      extended.extend(modes, axis);
      out.extend(modes, axis);
      if (size != 0) {
        extended.resize(context.multiply(context.add(chosen[axis], 1), size));
        out.drop_unused(size);
        out.resize(size);
      }
      extended.close();
      out.close();
    }
    context.check_size();
    check_extended(extended, modes);
    if (context.failed()) return;

    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      if (size_of[axis] == 0) continue;
      extended.clear();
      push_inner_steps(extended, modes, axis, size_of[axis]);
      const Number first = context.multiply_within(chosen[axis], size_of[axis], context.largest());
      out.origin = context.add_within(out.origin, offset_along(modes, axis, first), context.largest());
    }
  }
};
}  // namespace detail

/// Rounds extents up to multiples, such as `M=128, K=64`. A view becomes a masked view, which remembers the true ones.
template <detail::literal Sizes, detail::forwarded_operand View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto round_up(View&& v) {
  const auto& whole = detail::masked<Sizes, true>(detail::operand<true>(static_cast<View&&>(v)));
  return detail::run<detail::round_up_rule>({}, whole, detail::constant<Sizes>{});
}

/// `round_up`, returning its error in place of raising it.
template <detail::literal Sizes, detail::forwarded_operand View>
constexpr auto try_round_up(View&& v) {
  const auto& whole = detail::masked<Sizes, true>(detail::operand<true>(static_cast<View&&>(v)));
  return detail::try_run<detail::round_up_rule>(whole, detail::constant<Sizes>{});
}

/// A masked tile of static extents, for any indices from 0 up. Past the edge, nothing is inside.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto padded_tile(View&& v, const Indices&... indices) {
  using rule = detail::padded_tile_rule;
  using order = detail::index_order<Indices...>;
  const auto& whole = detail::masked<Sizes, false>(detail::operand<true>(static_cast<View&&>(v)));
  return detail::run<rule>({}, whole, detail::constant<Sizes>{}, order{}, detail::plain_index(indices)...);
}

/// `padded_tile`, returning its error in place of raising it.
template <detail::literal Sizes, detail::forwarded_operand View, detail::index_argument... Indices>
constexpr auto try_padded_tile(View&& v, const Indices&... indices) {
  using rule = detail::padded_tile_rule;
  using order = detail::index_order<Indices...>;
  const auto& whole = detail::masked<Sizes, false>(detail::operand<true>(static_cast<View&&>(v)));
  return detail::try_run<rule>(whole, detail::constant<Sizes>{}, order{}, detail::plain_index(indices)...);
}

DIMLIT_DETAIL_BY_VALUE(round_up, (detail::literal Text, ), (Text))
DIMLIT_DETAIL_BY_VALUE(padded_tile, (detail::literal Text, ), (Text))
}  // namespace dimlit
