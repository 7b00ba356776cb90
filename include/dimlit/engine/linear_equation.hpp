#pragma once
#include <dimlit/engine/checks.hpp>

// `match` finds a label, and `solve` a symbol, from an extent that is linear in it.
namespace dimlit::detail {
/// `slope * x + offset`.
template <class Number>
struct line {
  Number offset;
  Number slope;
};

template <class Number>
[[nodiscard]] constexpr Number negated(rule_context<Number>& context, const Number& a) noexcept {
  return context.saturating_multiply(a, -1);
}

/// The one whole x, from 0 up, at which a line equals an extent. The last two arguments are for the sentence.
template <class Number>
[[nodiscard]] constexpr Number solve_linear(rule_context<Number>& context, const line<Number>& left,
                                            const dimension<Number>& right, const auto& unknown,
                                            const auto& expression) noexcept {
  const Number falls = context.is_less(left.slope, 0);
  const auto rising = [&](const Number& a) { return context.select(falls, negated(context, a), a); };
  Number gap = rising(context.add(right.extent, negated(context, left.offset)));
  Number slope = rising(left.slope);
  if (context.at_least(slope, 1) && context.at_least(gap, 0) && context.divides(gap, slope)) {
    return context.divide_down(gap, slope);
  }
  context.fail(errc::extent_mismatch) << "no value of " << unknown << " makes " << expression << " equal " << right;
  return 1;
}
}  // namespace dimlit::detail
