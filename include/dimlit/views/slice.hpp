#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/slice.hpp>
#include <dimlit/views/gives_view.hpp>

namespace dimlit {
namespace detail {
struct slice_view_rule : gives_view {
  static constexpr const char* name = "slice";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const axis_ref& along, const input_number& start, const input_number& stop,
                              const input_number& given_step) noexcept {
    const Number length = slice_rule::apply(context, mapping, along, start, stop, given_step);
    if (context.failed()) return;
    const std::size_t axis = find_axis(mapping, along);
    out.push_all({context, mapping});
    const Number stride = single_stride(context, mapping, out, axis);
    const Number step = context.value(given_step);
    if (Number sign = context.at_run_time(step, smaller(step.least, 0), INT64_MAX);
        !context.is_signed() && !context.at_least(sign, 0)) {
      context.fail(errc::overflow) << "the step " << step
                                   << " needs negative offsets, which an unsigned index type lacks";
    }
    // The products are sure to fit only if they are used.
    axis_set sliced;
    sliced.insert(axis);
    const Number used = context.select(is_empty(context, mapping, sliced), 0, length);
    const Number first = context.slice_bound(context.at(mapping, axis).extent, context.value(start), step);
    out.origin = context.multiply_within(context.select(context.is_less(0, used), first, 0), stride, context.largest());
    const Number whole = context.saturating_multiply(stride, step);
    out.outer(axis).stride =
        whole.known() && context.magnitude(whole).least <= context.largest()
            ? whole
            : context.multiply_within(stride, context.select(context.is_less(1, used), step, 1), context.largest());
  }
};
}  // namespace detail

/// The elements that Python's `[start:stop:step]` takes along one dimension.
template <detail::axis_literal Axis, any_view View, detail::integer_like Start, detail::integer_like Stop,
          detail::integer_like Step = detail::fixed_number<1>>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto slice(const View& v, Start start, Stop stop, Step step = {}) {
  return detail::run<detail::slice_view_rule>({}, v, detail::constant<Axis>{}, detail::saturate(start),
                                              detail::saturate(stop), detail::saturate(step));
}

template <detail::axis_literal Axis, any_view View, detail::integer_like Start, detail::integer_like Stop,
          detail::integer_like Step = detail::fixed_number<1>>
constexpr auto try_slice(const View& v, Start start, Stop stop, Step step = {}) {
  return detail::try_run<detail::slice_view_rule>(v, detail::constant<Axis>{}, detail::saturate(start),
                                                  detail::saturate(stop), detail::saturate(step));
}

template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1, any_view View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto slice(const View& v) {
  return detail::run<detail::slice_view_rule>({}, v, detail::constant<Axis>{}, detail::fixed_number<Start>{},
                                              detail::fixed_number<Stop>{}, detail::fixed_number<Step>{});
}

template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1, any_view View>
constexpr auto try_slice(const View& v) {
  return detail::try_run<detail::slice_view_rule>(v, detail::constant<Axis>{}, detail::fixed_number<Start>{},
                                                  detail::fixed_number<Stop>{}, detail::fixed_number<Step>{});
}
}  // namespace dimlit
