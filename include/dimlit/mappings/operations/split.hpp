#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/operations/slice.hpp>
#include <dimlit/rules/split.hpp>

namespace dimlit {
namespace detail {
/// One of several equal parts.
struct part_rule : gives_submapping {
  static constexpr const char* name = "split";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const axis_ref& along, const input_number& parts,
                              const input_number& part) noexcept {
    split_rule::apply(context, mapping, along, parts);
    if (context.failed()) return;
    const std::size_t cut = find_axis(mapping, along);
    const Number size = context.result_extent(cut);
    const Number empty = modes.is_empty();
    // A part is whole blocks; or if static, it may divide a block.
    const Number block = modes.block(modes.axes[cut]);
    if (size.known() && size.least > 0) {
      mode_list<Number> starts{context};
      push_inner_steps(starts, modes, cut, size.least);
    } else if (!context.divides(size, block)) {
      refuse_nested(modes, cut);
    }
    const Number index = context.at_run_time(context.value(part), 0, larger(context.value(parts).least, 2));
    out.origin =
        offset_along(modes, cut, context.multiply_within(context.select(empty, 0, index), size, context.largest()));
    out.is_packed = mapping.is_packed && cut == 0;
    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      axis == cut ? push_steps<Number>(out, modes, axis, 1, size, empty) : out.extend(modes, axis);
      out.close();
    }
  }
};

/// Calls `make` with each part's number. They all have one type, and pass or fail together.
template <std::int64_t Parts>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto each_part(auto make) {
  return [&]<std::int64_t... Part>(std::integer_sequence<std::int64_t, Part...>) DIMLIT_DETAIL_INLINE_LAMBDA {
    return std::array<decltype(make(std::int64_t{})), sizeof...(Part)>{make(Part)...};
  }(std::make_integer_sequence<std::int64_t, (Parts < 1 ? 1 : Parts)>{});
}
}  // namespace detail

/// A std::array of several equal parts of a mapping or a view.
template <detail::axis_literal Axis, std::int64_t Parts, detail::of_kind<detail::kind::with_strides> View>
  requires detail::forwarded_operand<View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto split(View&& v) {
  const auto& whole = detail::operand(static_cast<View&&>(v));
  using part_type = decltype(detail::run<detail::part_rule>({}, whole, detail::constant<Axis>{},
                                                            detail::fixed_number<Parts>{}, std::int64_t{}));
  return detail::each_part<Parts>([&](std::int64_t part) DIMLIT_DETAIL_INLINE_LAMBDA -> part_type {
    return detail::run<detail::part_rule>({}, whole, detail::constant<Axis>{}, detail::fixed_number<Parts>{}, part);
  });
}

/// `split`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Parts, detail::of_kind<detail::kind::with_strides> View>
  requires detail::forwarded_operand<View>
constexpr auto try_split(View&& v) {
  const auto& whole = detail::operand(static_cast<View&&>(v));
  const auto make = [&](std::int64_t part) {
    return detail::try_run<detail::part_rule>(whole, detail::constant<Axis>{}, detail::fixed_number<Parts>{}, part);
  };
  return make(0).transform(
      [&](const auto& /*first*/) { return detail::each_part<Parts>([&](std::int64_t part) { return *make(part); }); });
}

DIMLIT_DETAIL_BY_VALUE(split, (detail::axis_literal Axis, std::int64_t Parts, ), (Axis, Parts))
}  // namespace dimlit
