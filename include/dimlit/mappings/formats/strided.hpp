#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_mapping.hpp>

namespace dimlit {
namespace detail {
struct strided_rule : gives_mapping {
  static constexpr const char* name = "strided";

  /// Strides as arguments, by position or by name.
  template <class Number, class... Spelled>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const shape_ref& shape,
                              spelling<nouns::strides, Spelled...> spelled, const auto&... strides) noexcept {
    const argument_order order = match_in_rule(context, shape, spelled);
    if (context.failed()) return;
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const Number stride = given_stride(context, shape, nth_input(order.at[axis], strides...));
      out.push_plain(context.at(shape, axis).extent, stride);
    }
    check_offsets(context, shape, out);
  }

  /// Strides in a range.
  template <class Number, std::size_t Size>
  static constexpr void apply(rule_context<Number>& context, auto& out, const shape_ref& shape,
                              const input_number& given, const plain_array<input_number, Size>& strides) noexcept {
    if (Number count = context.input(given.given.value, given.node);
        !context.equal(count, static_cast<std::int64_t>(shape.rank))) {
      context.fail(errc::rank_mismatch) << shape << " has " << counted{shape.rank, "dimension"} << " but got " << count
                                        << (count.is(1) ? " stride" : " strides");
    }
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      out.push_plain(context.at(shape, axis).extent, given_stride(context, shape, strides.at[axis]));
    }
    check_offsets(context, shape, out);
  }
};

/// As many of a range's strides as `S` can have dimensions.
template <class S, integer_range Strides>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto first_strides(const Strides& strides) noexcept {
  if constexpr (!any_shape<S> || is_placeholder<S>) {
    return 0;
  } else {
    [[maybe_unused]] const auto at = [&](std::size_t axis) DIMLIT_DETAIL_INLINE_LAMBDA {
      const number stride = axis < std::size(strides) ? number{std::data(strides)[axis]} : number{0};
      return stride.too_large ? INT64_MIN : stride.value;
    };
    return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) DIMLIT_DETAIL_INLINE_LAMBDA {
      return integers<std::int64_t, most_dimensions<S>()>{{at(Axis)...}};
    }(std::make_index_sequence<most_dimensions<S>()>{});
  }
}
}  // namespace detail

/// Any strides, in elements, zero and negative ones too.
template <detail::any_operand S, detail::integer_range Strides = detail::number_list>
[[nodiscard]] constexpr auto strided(DIMLIT_DETAIL_IN(S) s, const Strides& strides) {
  return detail::run<detail::strided_rule>({}, s, std::size(strides), detail::first_strides<S>(strides));
}

/// `strided`, returning its error in place of raising it.
template <detail::any_operand S, detail::integer_range Strides = detail::number_list>
constexpr auto try_strided(DIMLIT_DETAIL_IN(S) s, const Strides& strides) noexcept {
  return detail::try_run<detail::strided_rule>(s, std::size(strides), detail::first_strides<S>(strides));
}

/// Strides by position, or by name with `at`. A std::integral_constant makes one static.
template <detail::any_operand S, detail::one_index... Strides>
[[nodiscard]] constexpr auto strided(DIMLIT_DETAIL_IN(S) s, Strides... strides) {
  return detail::run<detail::strided_rule>({}, s, detail::stride_order<Strides...>{}, detail::plain_index(strides)...);
}

/// `strided`, returning its error in place of raising it.
template <detail::any_operand S, detail::one_index... Strides>
constexpr auto try_strided(DIMLIT_DETAIL_IN(S) s, Strides... strides) noexcept {
  return detail::try_run<detail::strided_rule>(s, detail::stride_order<Strides...>{}, detail::plain_index(strides)...);
}
}  // namespace dimlit
