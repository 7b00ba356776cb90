#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/slice.hpp>

namespace dimlit {
namespace detail {
/// The shape that each of several equal parts has.
struct split_rule : gives_no_larger_shape {
  static constexpr const char* name = "split";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                              const input_number& parts) noexcept {
    const std::size_t axis = context.find(shape, along);
    const Number count = at_least(context, "the number of parts", context.extent(parts, 1), 1);
    if (axis != not_found) append_with(context, shape, axis, divide_exactly(context, context.at(shape, axis), {count}));
  }
};

/// The part between two cuts.
struct cut_rule : slice_rule {
  static constexpr const char* name = "split";
};
}  // namespace detail

/// The shape of each of several equal parts.
template <detail::axis_literal Axis, std::int64_t Parts, detail::any_operand S>
  requires(!detail::of_kind<S, detail::kind::with_strides>)
[[nodiscard]] constexpr auto split(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::split_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Parts>{});
}

/// `split`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Parts, detail::any_operand S>
  requires(!detail::of_kind<S, detail::kind::with_strides>)
constexpr auto try_split(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::split_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Parts>{});
}

/// The shape of each of a number of equal parts that is chosen at run time.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Parts>
[[nodiscard]] constexpr auto split(DIMLIT_DETAIL_IN(S) s, Parts parts) {
  return detail::run<detail::split_rule>({}, s, detail::constant<Axis>{}, parts);
}

/// `split`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand S, detail::extent_like Parts>
constexpr auto try_split(DIMLIT_DETAIL_IN(S) s, Parts parts) {
  return detail::try_run<detail::split_rule>(s, detail::constant<Axis>{}, parts);
}

/// The shape of each of several equal parts, along an axis that is chosen at run time.
template <detail::any_operand S, detail::extent_like Parts>
[[nodiscard]] constexpr auto split(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Parts parts) {
  return detail::run<detail::split_rule>({}, s, axis, parts);
}

/// `split`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_like Parts>
constexpr auto try_split(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Parts parts) {
  return detail::try_run<detail::split_rule>(s, axis, parts);
}

/// `split`, returning its error in place of raising it.
template <detail::any_operand S, std::size_t Count>
constexpr auto try_split(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, const detail::number (&cuts)[Count]) {
  const auto part = [&](std::size_t i) {
    const std::int64_t start = i == 0 ? 0 : cuts[i - 1].saturated();
    return detail::try_run<detail::cut_rule>(s, axis, start, i == Count ? INT64_MAX : cuts[i].saturated(), 1);
  };
  if constexpr (!any_shape<S> || detail::is_placeholder<S>) {
    return part(0);
  } else {
    using outcome = result<std::array<typename decltype(part(0))::value_type, Count + 1>>;
    typename outcome::value_type parts;
    for (std::size_t i = 0; i <= Count; ++i) {
      const auto next = part(i);
      if (!next) return outcome{next.error()};
      parts[i] = *next;
    }
    return outcome{parts};
  }
}

/// The shapes of the parts between cuts at these positions, as in NumPy.
template <detail::any_operand S, std::size_t Count>
[[nodiscard]] constexpr auto split(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis,
                                   const detail::number (&cuts)[Count]) {
  if constexpr (!any_shape<S> || detail::is_placeholder<S>) {
    return detail::run<detail::cut_rule>({}, s, axis, 0, 0, 1);
  } else {
    return dimlit::try_split(s, axis, cuts).value();
  }
}
}  // namespace dimlit
