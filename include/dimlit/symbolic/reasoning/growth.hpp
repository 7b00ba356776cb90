#pragma once
#include <cstddef>
#include <dimlit/symbolic/reasoning/workspace.hpp>

// A typed shape that exists is valid. These show when a rule's result must be so too, and needs no check for overflow.
namespace dimlit::detail {
/// Whether no step of computing a sum passes its value.
[[nodiscard]] constexpr bool only_grows(const stored_shape& shape, sum_ref sum) noexcept {
  if (sum.constant() < 0) return false;
  bool may_be_zero = false;
  for (const symbol_ref symbol : shape.symbols()) {
    may_be_zero = may_be_zero || (symbol.least() == 0 && mentions(sum, symbol.factor()));
  }
  for (const monomial_ref monomial : sum.monomials()) {
    int count = 0;
    for (const factor_ref factor : monomial.factors()) {
      // A 0 could hide the overflow of the factors before it.
      if (!factor.is_symbol() || (++count > 2 && may_be_zero)) return false;
    }
    if (monomial.coefficient() < 0) return false;
  }
  return true;
}

/// The product of the extents that are not 0.
[[nodiscard]] constexpr sum_ref nonzero_size(workspace& work, const shape_ref& shape) noexcept {
  sum_ref size = work.sums.constant(shape.known_product());
  for (const sum_ref next : stored_shape{shape}.sums()) {
    size = work.sums.multiply(size, work.forms.greatest_of(next, work.sums.constant(1)));
  }
  return size;
}

/// Whether `result` never has more elements than `operand`.
[[nodiscard]] constexpr bool is_no_larger(const shape_ref& result, const shape_ref& operand) noexcept {
  return with_workspace([&](workspace& work) {
    work.conditions.assume(result);
    work.conditions.assume(operand);
    return work.proofs.attempt(
        [&] { return work.proofs.proves_at_least(nonzero_size(work, operand), nonzero_size(work, result)); });
  });
}
}  // namespace dimlit::detail
