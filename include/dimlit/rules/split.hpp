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
template <detail::axis_literal Axis, std::int64_t Parts, any_shape S>
[[nodiscard]] constexpr auto split(const S& s) {
  return detail::run<detail::split_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Parts>{});
}

/// `split`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Parts, any_shape S>
constexpr auto try_split(const S& s) {
  return detail::try_run<detail::split_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Parts>{});
}

/// The shape of each of a number of equal parts that is chosen at run time.
template <detail::axis_literal Axis, detail::shape_operand S, detail::extent_like Parts>
[[nodiscard]] constexpr auto split(const S& s, Parts parts) {
  return detail::run<detail::split_rule>({}, s, detail::constant<Axis>{}, parts);
}

/// `split`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::shape_operand S, detail::extent_like Parts>
constexpr auto try_split(const S& s, Parts parts) {
  return detail::try_run<detail::split_rule>(s, detail::constant<Axis>{}, parts);
}

/// The shape of each of several equal parts, along an axis that is chosen at run time.
template <detail::shape_operand S, detail::extent_like Parts>
[[nodiscard]] constexpr auto split(const S& s, const detail::axis_ref& axis, Parts parts) {
  return detail::run<detail::split_rule>({}, s, axis, parts);
}

/// `split`, returning its error in place of raising it.
template <detail::shape_operand S, detail::extent_like Parts>
constexpr auto try_split(const S& s, const detail::axis_ref& axis, Parts parts) {
  return detail::try_run<detail::split_rule>(s, axis, parts);
}

/// `split`, returning its error in place of raising it.
template <any_shape S, std::size_t Count>
constexpr auto try_split(const S& s, const detail::axis_ref& axis, const detail::number (&cuts)[Count]) {
  using parts_type =
      std::array<decltype(detail::call<detail::cut_rule, S, detail::axis_ref, std::int64_t, std::int64_t, int>::run(
                     s, axis, 0, 0, 1)),
                 Count + 1>;
  parts_type parts;
  for (std::size_t i = 0; i <= Count; ++i) {
    const auto part = detail::try_run<detail::cut_rule>(s, axis, i == 0 ? 0 : cuts[i - 1].saturated(),
                                                        i == Count ? INT64_MAX : cuts[i].saturated(), 1);
    if (!part) return result<parts_type>{part.error()};
    parts[i] = *part;
  }
  return result<parts_type>{parts};
}

/// The shapes of the parts between cuts at these positions, as in NumPy.
template <any_shape S, std::size_t Count>
[[nodiscard]] constexpr auto split(const S& s, const detail::axis_ref& axis, const detail::number (&cuts)[Count]) {
  return dimlit::try_split(s, axis, cuts).value();
}
}  // namespace dimlit
