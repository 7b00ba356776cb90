#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/support/index_iterator.hpp>

namespace dimlit {
namespace detail {
/// One of several parts that are as equal as can be. The longer ones come first.
struct array_split_rule : gives_no_larger_shape {
  static constexpr const char* name = "array_split";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const axis_ref& along,
                              const input_number& parts, const input_number& position) noexcept {
    const std::size_t axis = context.find(shape, along);
    const Number count = at_least(context, "the number of parts", context.value(parts), 1);
    if (context.failed()) return;
    Number index = context.value(position);
    if (!context.is_index(index, count)) {
      context.fail(errc::out_of_bounds) << "there is no part " << position << " among " << count;
      return;
    }
    const Number whole = context.at(shape, axis).extent;
    const Number shorter = context.divide_down(whole, count);
    const Number left_over = context.subtract(whole, context.multiply_within(shorter, count, context.largest()));
    append_with(context, shape, axis,
                context.add_within(shorter, context.is_less(index, left_over), context.largest()));
  }
};
}  // namespace detail

/// The shapes that `array_split` gives, as a range that computes each when asked. Its template arguments are not part
/// of the interface.
template <class S, class Axis, class Count>
class split_parts {
 public:
  using iterator = detail::index_iterator<split_parts>;

  // NOLINTNEXTLINE(modernize-pass-by-value): to move a shape is to copy it
  constexpr split_parts(const S& whole, const Axis& axis, Count count) noexcept
      : whole_(whole), axis_(axis), count_(count) {}

  [[nodiscard]] constexpr std::size_t size() const noexcept {
    return static_cast<std::size_t>(detail::number{count_}.value);
  }
  [[nodiscard]] constexpr iterator begin() const noexcept { return {this, 0}; }
  [[nodiscard]] constexpr iterator end() const noexcept { return {this, size()}; }

  template <detail::integer_like Index>
  [[nodiscard]] constexpr auto operator[](Index index) const {
    return detail::run<detail::array_split_rule>({}, whole_, axis_, count_, index);
  }

 private:
  S whole_;
  Axis axis_;
  Count count_;
};

namespace detail {
/// All the parts, given what the rule made of the first.
template <class First, class S, class Axis, class Count>
constexpr auto all_parts([[maybe_unused]] const First& first, const S& whole, const Axis& axis, Count count) {
  if constexpr (is_placeholder<First> || !any_shape<S>) {
    return first;
  } else if constexpr (!any_shape<First>) {
    return first.transform([&](const auto& part) { return detail::all_parts(part, whole, axis, count); });
  } else if constexpr (std::is_same_v<Axis, axis_ref>) {
    // By position, since the text of a name may not last.
    return split_parts<S, Axis, Count>{whole, axis_of(whole, axis), count};
  } else {
    return split_parts<S, Axis, Count>{whole, axis, count};
  }
}
}  // namespace detail

/// NumPy's array_split: the shapes of so many parts, whose extents differ by at most 1.
template <detail::axis_literal Axis, std::int64_t Parts, detail::any_operand S>
[[nodiscard]] constexpr auto array_split(DIMLIT_DETAIL_IN(S) s) {
  const detail::constant<Axis> axis;
  const detail::fixed_number<Parts> parts;
  return detail::all_parts(detail::run<detail::array_split_rule>({}, s, axis, parts, 0), s, axis, parts);
}

/// `array_split`, returning its error in place of raising it.
template <detail::axis_literal Axis, std::int64_t Parts, detail::any_operand S>
constexpr auto try_array_split(DIMLIT_DETAIL_IN(S) s) {
  const detail::constant<Axis> axis;
  const detail::fixed_number<Parts> parts;
  return detail::all_parts(detail::try_run<detail::array_split_rule>(s, axis, parts, 0), s, axis, parts);
}

/// NumPy's array_split, into a number of parts that is chosen at run time.
template <detail::axis_literal Axis, detail::any_operand S, detail::integer_like Parts>
[[nodiscard]] constexpr auto array_split(DIMLIT_DETAIL_IN(S) s, Parts parts) {
  const detail::constant<Axis> axis;
  return detail::all_parts(detail::run<detail::array_split_rule>({}, s, axis, parts, 0), s, axis, parts);
}

/// `array_split`, returning its error in place of raising it.
template <detail::axis_literal Axis, detail::any_operand S, detail::integer_like Parts>
constexpr auto try_array_split(DIMLIT_DETAIL_IN(S) s, Parts parts) {
  const detail::constant<Axis> axis;
  return detail::all_parts(detail::try_run<detail::array_split_rule>(s, axis, parts, 0), s, axis, parts);
}

/// NumPy's array_split, along an axis that is chosen at run time.
template <detail::any_operand S, detail::integer_like Parts>
[[nodiscard]] constexpr auto array_split(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Parts parts) {
  return detail::all_parts(detail::run<detail::array_split_rule>({}, s, axis, parts, 0), s, axis, parts);
}

/// `array_split`, returning its error in place of raising it.
template <detail::any_operand S, detail::integer_like Parts>
constexpr auto try_array_split(DIMLIT_DETAIL_IN(S) s, const detail::axis_ref& axis, Parts parts) {
  return detail::all_parts(detail::try_run<detail::array_split_rule>(s, axis, parts, 0), s, axis, parts);
}
}  // namespace dimlit
