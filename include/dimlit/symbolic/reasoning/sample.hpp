#pragma once

#include <cstddef>
#include <dimlit/symbolic/reasoning/assumptions.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {

/// Sums at one value of each symbol. A counterexample costs far less than a search for a proof that must fail.
class sample {
 public:
  /// The symbols lie some multiple of `spread` above their least values, each another.
  constexpr sample(const assumptions& known, cell spread) noexcept : known_(known), spread_(spread) {}

  /// Whether the facts hold here, and two sums have different values.
  [[nodiscard]] constexpr bool tells_apart(sum_ref a, sum_ref b) noexcept {
    bool differ = value_of(a) != value_of(b);
    for (std::size_t i = 0; differ && i != known_.fact_count; ++i) differ = value_of(known_.facts[i]) >= 0;
    return differ && is_sound_;
  }

 private:
  [[nodiscard]] constexpr cell value_of(sum_ref sum) noexcept {
    cell total = sum.constant();
    for (const monomial_ref monomial : sum.monomials()) {
      cell product = monomial.coefficient();
      for (const factor_ref factor : monomial.factors()) {
        if (!checked_multiply(product, value_of(factor), product)) is_sound_ = false;
      }
      if (!checked_add(total, product, total)) is_sound_ = false;
    }
    return total;
  }

  [[nodiscard]] constexpr cell value_of(factor_ref factor) noexcept {
    for (std::size_t i = 0; factor.is_symbol() && i != known_.symbol_count; ++i) {
      const bounded_symbol& next = known_.symbols[i];
      if (next.name.factor() != factor) continue;
      return next.least + smaller(spread_ * static_cast<cell>(i + 1), next.most - next.least);
    }
    if (factor.is_symbol()) return 0;
    cell a = value_of(*factor.operands());
    for (const sum_ref next : factor.later_operands()) {
      const cell b = value_of(next);
      if (factor.is_extreme()) {
        a = factor.is(factor_op::min) ? smaller(a, b) : larger(a, b);
      } else if (a >= 0 && b > 0) {
        a = factor.is(factor_op::quotient) ? a / b : a % b;
      } else {
        is_sound_ = false;
      }
    }
    return a;
  }

  const assumptions& known_;
  cell spread_;
  bool is_sound_ = true;
};

}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
