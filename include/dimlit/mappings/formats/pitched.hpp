#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_mapping.hpp>

namespace dimlit {
namespace detail {
/// The number is the pitch itself, or if `Rounds`, what it must be a multiple of.
template <bool Rounds>
struct pitched_rule : gives_mapping {
  static constexpr const char* name = "pitched";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const shape_ref& shape,
                              const axis_ref& along, const input_number& given) noexcept {
    const std::size_t rows = context.find(shape, along);
    Number pitch = Rounds ? at_least(context, "the multiple", context.value(given), 1)
                          : given_stride(context, shape, given, INT64_MIN);
    if (context.failed()) return;
    Number strides[Number::most_axes];
    lay_out(context, shape, 1, strides, [&](std::size_t axis, Number& stride) {
      if (axis == rows && Rounds) {
        stride = context.divide_up(stride, pitch);
        if (!context.try_multiply(stride, pitch)) refuse_wide_strides(context, shape);
      } else if (axis == rows && context.at_least(pitch, stride)) {
        stride = pitch;
      } else if (axis == rows) {
        context.fail(errc::invalid_argument)
            << "the pitch " << pitch << " is less than a row of " << shape << ", which has " << stride << " elements";
      }
      return context.at(shape, axis).extent;
    });
    for (std::size_t axis = 0; axis != shape.rank; ++axis)
      out.push_plain(context.at(shape, axis).extent, strides[axis]);
    check_offsets(context, shape, out);
  }
};
}  // namespace detail

/// Packed, but with the stride of `Rows` rounded up to a multiple of so many elements.
template <detail::axis_literal Rows, std::int64_t Multiple, detail::any_operand S>
[[nodiscard]] constexpr auto pitched(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::pitched_rule<true>>({}, s, detail::constant<Rows>{}, detail::fixed_number<Multiple>{});
}

/// `pitched`, returning its error in place of raising it.
template <detail::axis_literal Rows, std::int64_t Multiple, detail::any_operand S>
constexpr auto try_pitched(DIMLIT_DETAIL_IN(S) s) noexcept {
  return detail::try_run<detail::pitched_rule<true>>(s, detail::constant<Rows>{}, detail::fixed_number<Multiple>{});
}

/// Packed, but with this stride for `Rows`, in elements.
template <detail::axis_literal Rows, detail::any_operand S, detail::integer_like Pitch>
[[nodiscard]] constexpr auto pitched(DIMLIT_DETAIL_IN(S) s, Pitch pitch) {
  return detail::run<detail::pitched_rule<false>>({}, s, detail::constant<Rows>{}, pitch);
}

/// `pitched`, returning its error in place of raising it.
template <detail::axis_literal Rows, detail::any_operand S, detail::integer_like Pitch>
constexpr auto try_pitched(DIMLIT_DETAIL_IN(S) s, Pitch pitch) noexcept {
  return detail::try_run<detail::pitched_rule<false>>(s, detail::constant<Rows>{}, pitch);
}
}  // namespace dimlit
