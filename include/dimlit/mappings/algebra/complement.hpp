#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/composition.hpp>
#include <dimlit/mappings/algebra/swizzle.hpp>

namespace dimlit {
namespace detail {
/// The places of a list's modes, by rising stride. The strides must be known.
template <class Number>
[[nodiscard]] constexpr plain_array<std::size_t, max_mapping_modes> by_stride(const short_list<Number>& list) noexcept {
  plain_array<std::size_t, max_mapping_modes> order{};
  for (std::size_t next = 0; next != list.count; ++next) {
    std::size_t place = next;
    for (; place > 0 && list.modes[order.at[place - 1]].stride.value() > list.modes[next].stride.value(); --place) {
      order.at[place] = order.at[place - 1];
    }
    order.at[place] = next;
  }
  return order;
}

/// The gaps between a mapping's offsets, as the modes of a dimension that is still being built. With the mapping, they
/// fill one period.
template <class Number>
struct gaps_of {
  Number period = 1;
  std::int64_t first_hole = INT64_MAX;  ///< An offset that neither fills, since a stride leaves a remainder.
  mode_of<Number> before_hole{0, 0};
  bool overlaps = false;  ///< Two modes reach one offset. A stride of 0 does not count, since it means to repeat.

  constexpr gaps_of(short_list<Number>& out, const list_part<Number>& of) noexcept {
    rule_context<Number>& context = out.context;
    short_list<Number> flat{context};
    if (!push_unpadded(flat, of.list, of.first, of.end)) return;
    const auto order = by_stride(flat);
    std::int64_t spacing = 1;  // Of the offsets that end at the period.
    for (std::size_t i = 0; i != flat.count && !context.failed(); ++i) {
      mode_of<Number> next = flat.modes[order.at[i]];
      const std::int64_t stride = next.stride.value();
      // Only an extent that continues the others, and that nothing follows, can be left to run time.
      if (!next.stride.known() || !period.known() || (!next.extent.known() && stride != period.value())) {
        refuse_unknown(of.list);
      } else if (!context.at_least(next.extent, 1)) {
        context.fail(errc::invalid_argument) << of << " has no elements";
      } else if (stride < 0) {
        context.fail(errc::invalid_argument) << "the mode " << next << " of " << of << " has a negative stride";
      } else if (stride < period.value()) {
        if (stride % spacing != 0) {
          context.fail(errc::not_divisible) << "the mode " << next << " of " << of << " interleaves with another";
        }
        overlaps = overlaps || (stride != 0 && next.extent.value() > 1);
        if (stride != 0) period = context.add(period, (next.extent.value() - 1) * stride);
      } else {
        if (stride % period.value() != 0 && first_hole == INT64_MAX) {
          first_hole = stride - stride % period.value();
          before_hole = next;
        }
        if (stride / period.value() > 1) out.push(stride / period.value(), period);
        if (stride != period.value()) spacing = stride;
        period = context.multiply(next.extent, stride);
      }
    }
  }

  /// Fails unless the offsets below `size` are all filled.
  constexpr void check_holes(const list_part<Number>& of, const Number& size) const noexcept {
    if (Number hole = first_hole; first_hole != INT64_MAX && !of.list.context.at_least(hole, size)) {
      of.list.context.fail(errc::not_divisible) << "the mode " << before_hole << " of " << of << " leaves a gap at "
                                                << first_hole << " that no mode can fill";
    }
  }
};

struct complement_rule : gives_any_mapping {
  static constexpr const char* name = "complement";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const mapping_ref& mapping,
                              const input_number& given) noexcept {
    const short_list<Number> from{context, mapping};
    const Number size = at_least(context, "the size", context.value(given), 0);
    require_linear(from, "it has no complement");
    short_list<Number> rest{context};
    const gaps_of<Number> gaps{rest, {from, 0, from.rank}};
    if (context.failed()) return;
    gaps.check_holes({from, 0, from.rank}, size);
    if (const Number periods = context.divide_up(size, gaps.period); !periods.is(1)) rest.push(periods, gaps.period);
    rest.close();
    if (!context.failed()) push_each_mode(out, rest, 0);
    append_dimensions(out, names_from{});
    check_offsets(out);
  }
};
}  // namespace detail

/// The rising offsets at which copies of `m` cover 0 to `size - 1` without overlapping. Each mode is a dimension.
template <detail::any_operand Mapping, detail::integer_like Size>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto complement(DIMLIT_DETAIL_IN(Mapping) m, Size size) {
  return detail::run<detail::complement_rule>({}, m, size);
}

/// `complement`, returning its error in place of raising it.
template <detail::any_operand Mapping, detail::integer_like Size>
constexpr auto try_complement(DIMLIT_DETAIL_IN(Mapping) m, Size size) {
  return detail::try_run<detail::complement_rule>(m, size);
}
}  // namespace dimlit
