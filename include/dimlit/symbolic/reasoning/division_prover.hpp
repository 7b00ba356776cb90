#pragma once
#include <cstddef>
#include <dimlit/symbolic/reasoning/simplifier.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`, and once for each symbol
namespace dimlit::detail {
/// Proves what needs remainders and quotients to meet, which the `prover` takes one at a time. It first writes each
/// `a % b` as `a - b*(a//b)`. If that is not enough, it tries a symbol's residues in turn: with `7*h + 3` for `h`,
/// every division of `h` by 7 comes out even.
class division_prover {
 public:
  constexpr division_prover(symbolic_fault& fault, polynomials& sums, assumptions& known, prover& proofs,
                            simplifier& forms) noexcept
      : fault_(fault), sums_(sums), known_(known), prover_(proofs), simplifier_(forms) {}

  /// That a sum is at least 0.
  [[nodiscard]] constexpr bool proves(sum_ref sum) noexcept {
    return has_division(sum) && prover_.attempt([&] { return holds(rewritten(sum, {}), false, max_residues); });
  }

  [[nodiscard]] constexpr bool proves_equal(sum_ref a, sum_ref b) noexcept {
    return (has_division(a) || has_division(b)) &&
           prover_.attempt([&] { return holds(rewritten(sums_.subtract(a, b), {}), true, max_residues); });
  }

  /// The number that a quotient by symbols is, as `p//(p//7)` is 7 for a `p` that was padded to a multiple; or the
  /// same.
  [[nodiscard]] constexpr sum_ref number_or_same(sum_ref sum) noexcept {
    if (!sum.is_bare_factor() || !sum.first_factor().is_division() || !has_division(sum.first_factor().divisor()))
      return sum;
    cell value = 0;
    const bool is_number = prover_.attempt([&] {
      const sum_ref plain = rewritten(sum, {});
      value = plain.constant();
      return plain.is_constant();
    });
    return is_number ? sums_.constant(value) : sum;
  }

  [[nodiscard]] constexpr sum_ref without_remainders(sum_ref sum) noexcept { return rewritten(sum, {}); }

 private:
  /// The most cases in one proof.
  static constexpr cell max_residues = 64;

  /// `times * symbol + plus` in place of a symbol. With 0 `times`, it changes nothing.
  struct substitution {
    factor_ref symbol;
    cell times;
    cell plus;
  };

  [[nodiscard]] static constexpr bool has_division(sum_ref sum) noexcept {
    return any_factor(sum, [](factor_ref factor) { return factor.is_division(); });
  }

  [[nodiscard]] constexpr bool holds(sum_ref sum, bool is_equality, cell residues_left) noexcept {
    if (sum.is_constant()) return is_equality ? sum.is(0) : sum.constant() >= 0;
    if (is_equality ? prover_.proves_equal(sum, sums_.zero())
                    : prover_.proves(sums_.shrink(sum, common_divisor(sum)))) {
      return true;
    }
    for (std::size_t i = 0; i != known_.symbol_count && !fault_; ++i) {
      const cell period = period_of(sum, known_.symbols[i].name.factor());
      if (period == 1 || period > residues_left) continue;
      // The facts speak of the symbol's old meaning.
      return prover_.without_facts(
          [&] { return holds_for_residues(sum, is_equality, known_.symbols[i], period, residues_left / period); });
    }
    return false;
  }

  [[nodiscard]] constexpr bool holds_for_residues(sum_ref sum, bool is_equality, bounded_symbol& symbol, cell period,
                                                  cell residues_left) noexcept {
    const value_range whole{symbol.least, symbol.most};
    const cell start = sums_.mark();
    bool all_hold = true;
    for (cell residue = 0; residue != period && all_hold; ++residue) {
      symbol.least = floor_divide(whole.least - residue - 1, period) + 1;
      symbol.most = whole.most == unbounded ? unbounded : floor_divide(whole.most - residue, period);
      all_hold =
          symbol.most < symbol.least ||
          (holds(rewritten(sum, {symbol.name.factor(), period, residue}), is_equality, residues_left) && !fault_);
      sums_.release(start);
    }
    symbol.least = whole.least;
    symbol.most = whole.most;
    return all_hold;
  }

  /// A step of the symbol that every division by a number takes evenly; or some number above `max_residues`.
  [[nodiscard]] static constexpr cell period_of(sum_ref sum, factor_ref symbol) noexcept {
    cell period = 1;
    for (const monomial_ref monomial : sum.monomials()) {
      for (const factor_ref factor : monomial.factors()) {
        if (factor.is_symbol()) continue;
        for (const sum_ref operand : factor.operands()) {
          cell inner = period_of(operand, symbol);
          if (is_quotient_by_number(factor) && mentions(operand, symbol)) {
            inner *= smaller(factor.divisor().constant(), max_residues + 1);
          }
          cell multiple = inner;
          while (multiple % period != 0) multiple += inner;
          period = multiple;
          if (period > max_residues) return max_residues + 1;
        }
      }
    }
    return period;
  }

  /// With the substitution made, and no remainders.
  [[nodiscard]] constexpr sum_ref rewritten(sum_ref sum, const substitution& change) noexcept {
    return sums_.with_factors(sum, [&](factor_ref factor) { return rewritten_factor(factor, change); });
  }

  [[nodiscard]] constexpr sum_ref rewritten_factor(factor_ref factor, const substitution& change) noexcept {
    if (factor.is_symbol()) {
      const sum_ref symbol = sums_.of_factor(factor);
      return change.times != 0 && factor == change.symbol ? sums_.add(sums_.scale(symbol, change.times), change.plus)
                                                          : symbol;
    }
    sum_ref a = rewritten(*factor.operands(), change);
    for (const sum_ref next : factor.later_operands()) {
      const sum_ref b = rewritten(next, change);
      if (factor.is_extreme()) {
        a = factor.is(factor_op::min) ? simplifier_.least_of(a, b) : simplifier_.greatest_of(a, b);
      } else {
        const sum_ref quotient = simplifier_.quotient(a, b);
        a = factor.is(factor_op::quotient) ? quotient : sums_.subtract(a, sums_.multiply(b, quotient));
      }
    }
    return a;
  }

  symbolic_fault& fault_;
  polynomials& sums_;
  assumptions& known_;
  prover& prover_;
  simplifier& simplifier_;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
