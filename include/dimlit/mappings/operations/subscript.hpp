#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/operations/nested_axis.hpp>
#include <dimlit/mappings/results/gives_submapping.hpp>

namespace dimlit {
namespace detail {
/// `v[i]` and `v[at<"H">(i)]`.
struct subscript_rule : gives_submapping {
  static constexpr const char* name = "[]";
  static constexpr bool only_cuts = true;
  static constexpr bool is_subscript = true;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const auto&... given) noexcept {
    Number indices[Number::most_axes];
    axis_set dropped;
    std::size_t place = 0;
    const auto take = [&](const axis_ref& along, const input_number& index) {
      const std::size_t axis = take_axis(context, mapping, along, dropped);
      if (context.failed()) return;
      indices[axis] = context.input(index.given.saturated(), index.node);
      if (context.is_index(indices[axis], modes.axes[axis].size)) return;
      context.fail_without_name(errc::out_of_bounds)
          << "index " << index << " is out of bounds for " << context.at(mapping, axis);
    };
    (take(axis_for(given, place++), index_in(given)), ...);
    if (context.failed()) return;

    out.is_packed = mapping.is_packed;
    bool keeps_several = false;  // Of the elements of an earlier dimension.
    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      if (dropped.contains(axis)) {
        out.is_packed = out.is_packed && !keeps_several;
        continue;
      }
      keeps_several = keeps_several || mapping.extents[axis] != 1;
      context.carry(mapping, axis);
      out.push_axis(modes, axis);
    }
    // If the rest is empty there is no element to move to. A packed stride is then 0 by itself.
    const Number empty = out.is_packed ? 0 : out.is_empty();
    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      if (!dropped.contains(axis)) continue;
      const Number offset = offset_along(modes, axis, context.select(empty, 0, indices[axis]));
      out.origin = context.add_within(out.origin, offset, context.largest());
    }
  }

 private:
  static constexpr axis_ref axis_for(const input_number& /*index*/, std::size_t place) noexcept { return place; }
  static constexpr input_number index_in(const input_number& index) noexcept { return index; }

  template <std::size_t Size>
  static constexpr axis_ref axis_for(const named_input<Size>& index, std::size_t /*place*/) noexcept {
    return text_ref{index.name.chars, Size};
  }
  template <std::size_t Size>
  static constexpr input_number index_in(const named_input<Size>& index) noexcept {
    return index.value;
  }
};

struct pick_rule : assumed<subscript_rule> {
  static constexpr const char* name = "pick";
};

/// A typed mapping or view, of which so many indices leave no dimension.
template <class T, std::size_t Count>
concept has_rank = of_kind<T, kind::mapping_or_view> && std::remove_cvref_t<T>::rank() == Count;
}  // namespace detail

/// `[]` for several dimensions at once: `pick(v, at<"B">(b), at<"H">(h))` is `v[at<"B">(b)][at<"H">(h)]`.
template <detail::forwarded_operand View, detail::one_index... Indices>
  requires(sizeof...(Indices) != 0)
DIMLIT_DETAIL_THIN constexpr decltype(auto) pick(View&& v, Indices... indices) {
  if constexpr (detail::has_rank<View, sizeof...(Indices)>) {
    return detail::operand(static_cast<View&&>(v))(indices...);
  } else {
    return detail::run<detail::pick_rule>({}, detail::operand(static_cast<View&&>(v)), indices...);
  }
}

DIMLIT_DETAIL_COPYING_OVERLOAD(pick, (), (), true)
}  // namespace dimlit
