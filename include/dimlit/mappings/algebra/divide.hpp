#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/algebra/by_axis.hpp>
#include <dimlit/mappings/algebra/complement.hpp>

namespace dimlit {
namespace detail {
/// How the parts of a division become dimensions.
enum class grouping : std::uint8_t { logical, zipped, tiled, flat };

/// A mapping cut into the parts that lie inside a tile, and the parts that count tiles.
template <class Number>
struct division {
  short_list<Number> parts;
  const short_list<Number>& whole;
  const short_list<Number>& tilers;

  /// Adds the parts for some dimensions: one for the tile and one for the rest, unless they are to be taken apart.
  constexpr void divide(const list_part<Number>& a, const list_part<Number>& tiler, bool splits_tile,
                        bool splits_rest) noexcept {
    rule_context<Number>& context = parts.context;
    short_list<Number> rest{context};
    const gaps_of<Number> gaps{rest, tiler};
    if (context.failed()) return;
    if (gaps.overlaps) context.fail(errc::invalid_argument) << "the tiler " << tiler << " overlaps itself";
    const Number size = size_of_axes(a.list, a.first, a.end);
    gaps.check_holes(tiler, INT64_MAX);
    if (!context.divides(size, gaps.period)) {
      context.fail(errc::not_divisible) << "the tiler " << tiler << " spans " << gaps.period
                                        << ", which does not divide the size " << size << " of " << a;
    }
    if (const Number tiles = context.divide_down(size, gaps.period); !tiles.is(1)) rest.push(tiles, gaps.period);
    rest.close();
    if (context.failed()) return;

    short_list<Number> indices{context};
    for (std::size_t axis = tiler.first; splits_tile && axis != tiler.end; ++axis) {
      push_coalesced(indices, tiler.list, axis, axis + 1);
    }
    if (!splits_tile) push_coalesced(indices, tiler.list, tiler.first, tiler.end);
    splits_rest ? push_each_mode(indices, rest, 0) : indices.push_axis(rest, 0);
    composition<Number>{a, whole.is_empty()}.push(parts, indices, true, tiler);
  }

  /// Adds the modes of the parts from `first` up to `end` to the current dimension.
  constexpr void extend(short_list<Number>& out, std::size_t first, std::size_t end) const noexcept {
    for (; first != end; ++first) {
      if (out.current.is_padded && parts.axes[first].size.is(1)) continue;
      if (out.current.is_padded) refuse_padded(whole);
      out.extend(parts, first);
    }
  }

  constexpr void group_whole(short_list<Number>& out, bool splits_tile, bool splits_rest) noexcept {
    divide({whole, 0, whole.rank}, {tilers, 0, tilers.rank}, splits_tile, splits_rest);
    const std::size_t tile_rank = splits_tile ? tilers.rank : 1;
    for (std::size_t part = 0; part < parts.rank && !out.context.failed(); ++part) {
      // As in CuTe, a lone mode that the composition has cut counts as several.
      const bool is_lone =
          part < tile_rank ? splits_tile && tilers.count == 1 : splits_rest && parts.rank == tile_rank + 1;
      is_lone ? push_each_mode(out, parts, part) : out.push_axis(parts, part);
    }
    append_dimensions(out, names_from{});
  }

  constexpr void group_by_axis(short_list<Number>& out, bool is_zipped, bool splits_tile, bool splits_rest) noexcept {
    for (std::size_t axis = 0; axis != tilers.rank; ++axis) {
      divide({whole, axis, axis + 1}, {tilers, axis, axis + 1}, false, false);
    }
    const std::size_t cut = parts.rank;
    for (std::size_t axis = tilers.rank; axis != whole.rank; ++axis) parts.push_axis(whole, axis);
    if (out.context.failed()) return;
    const auto add = [&](std::size_t first, std::size_t end, std::size_t step, bool closes_each) {
      for (; first < end; first += step) {
        extend(out, first, first + (is_zipped || first >= cut ? 1 : 2));
        if (closes_each) out.close();
      }
    };
    add(0, cut, 2, !is_zipped || splits_tile);
    if (is_zipped && !splits_tile) out.close();
    const std::size_t tile_rank = is_zipped ? out.rank : 0;
    if (is_zipped) add(1, cut, 2, splits_rest);
    add(cut, parts.rank, 1, !is_zipped || splits_rest);
    if (is_zipped && !splits_rest) out.close();
    // A name goes to the first dimension that holds parts of its own dimension alone.
    append_dimensions(out, [&](std::size_t axis) {
      if (axis < tile_rank) return splits_tile ? whole.names->name(axis) : name_ref{};
      const bool is_taken = splits_tile && axis - tile_rank < tile_rank;
      return is_taken || (is_zipped && !splits_rest) ? name_ref{} : whole.names->name(axis - tile_rank);
    });
  }
};

template <grouping Grouping>
struct divide_rule : gives_any_mapping {
  static constexpr int level = static_cast<int>(Grouping);
  static constexpr const char* name =
      plain_array<const char*, 4>{{"logical_divide", "zipped_divide", "tiled_divide", "flat_divide"}}.at[level];
  static constexpr kinds takes = kind::mapping_or_view;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const mapping_ref& mapping,
                              const auto& tiler, bool by_axis) noexcept {
    const short_list<Number> whole{context, mapping};
    const short_list<Number> tilers = tiler_modes(context, tiler);
    require_linear(tilers, "it cannot be a tiler");
    if (!has_axes_for(whole, tilers, by_axis)) return;
    out.swizzle = whole.swizzle;
    out.origin = whole.origin;
    division<Number> cut{short_list<Number>{context}, whole, tilers};
    constexpr bool splits_tile = level >= static_cast<int>(grouping::flat);
    constexpr bool splits_rest = level >= static_cast<int>(grouping::tiled);
    if (by_axis) return cut.group_by_axis(out, level >= static_cast<int>(grouping::zipped), splits_tile, splits_rest);
    cut.group_whole(out, splits_tile, splits_rest);
  }
};
}  // namespace detail

/// Two dimensions: the place in a tile, and which tile. With `by_axis`, (M, N) divided by (m, n) is
/// ((m, M/m), (n, N/n)).
template <detail::forwarded_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto logical_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::logical>;
  using flag = detail::axis_flag<B>;
  return detail::run<rule>({}, detail::operand(static_cast<A&&>(a)), b, flag{});
}

/// `logical_divide`, returning its error in place of raising it.
template <detail::forwarded_operand A, detail::tiler_operand B>
constexpr auto try_logical_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::logical>;
  using flag = detail::axis_flag<B>;
  return detail::try_run<rule>(detail::operand(static_cast<A&&>(a)), b, flag{});
}

/// (M, N) divided by (m, n) is ((m, n), (M/m, N/n)).
template <detail::forwarded_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto zipped_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::zipped>;
  using flag = detail::axis_flag<B>;
  return detail::run<rule>({}, detail::operand(static_cast<A&&>(a)), b, flag{});
}

/// `zipped_divide`, returning its error in place of raising it.
template <detail::forwarded_operand A, detail::tiler_operand B>
constexpr auto try_zipped_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::zipped>;
  using flag = detail::axis_flag<B>;
  return detail::try_run<rule>(detail::operand(static_cast<A&&>(a)), b, flag{});
}

/// (M, N) divided by (m, n) is ((m, n), M/m, N/n).
template <detail::forwarded_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto tiled_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::tiled>;
  using flag = detail::axis_flag<B>;
  return detail::run<rule>({}, detail::operand(static_cast<A&&>(a)), b, flag{});
}

/// `tiled_divide`, returning its error in place of raising it.
template <detail::forwarded_operand A, detail::tiler_operand B>
constexpr auto try_tiled_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::tiled>;
  using flag = detail::axis_flag<B>;
  return detail::try_run<rule>(detail::operand(static_cast<A&&>(a)), b, flag{});
}

/// (M, N) divided by (m, n) is (m, n, M/m, N/n).
template <detail::forwarded_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto flat_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::flat>;
  using flag = detail::axis_flag<B>;
  return detail::run<rule>({}, detail::operand(static_cast<A&&>(a)), b, flag{});
}

/// `flat_divide`, returning its error in place of raising it.
template <detail::forwarded_operand A, detail::tiler_operand B>
constexpr auto try_flat_divide(A&& a, DIMLIT_DETAIL_IN(B) b) {
  using rule = detail::divide_rule<detail::grouping::flat>;
  using flag = detail::axis_flag<B>;
  return detail::try_run<rule>(detail::operand(static_cast<A&&>(a)), b, flag{});
}

DIMLIT_DETAIL_BY_VALUE(logical_divide, (), ())
DIMLIT_DETAIL_BY_VALUE(zipped_divide, (), ())
DIMLIT_DETAIL_BY_VALUE(tiled_divide, (), ())
DIMLIT_DETAIL_BY_VALUE(flat_divide, (), ())
}  // namespace dimlit
