#pragma once
#include <cstddef>
#include <dimlit/symbolic/expressions/polynomials.hpp>
#include <dimlit/symbolic/reasoning/assumptions.hpp>
#include <utility>

// NOLINTBEGIN(misc-no-recursion): to `max_proof_steps`
namespace dimlit::detail {
/// Shows that sums are at least 0, by putting bounds in the place of their factors, and by subtracting facts.
/// A true answer is certain. A false one may only mean that the search gave up.
class prover {
 public:
  constexpr prover(symbolic_fault& fault, polynomials& sums, const assumptions& known) noexcept
      : fault_(fault), sums_(sums), known_(known) {}

  /// Runs `work`, forgetting its sums. A limit that it meets is no fault, but makes the answer false.
  [[nodiscard]] constexpr bool attempt(const auto& work) noexcept {
    if (fault_) return false;
    const cell start = sums_.mark();
    steps_left_ = max_proof_steps;
    const bool succeeded = work() && !fault_;
    fault_.code = no_error;
    sums_.release(start);
    return succeeded;
  }

  /// Runs `work` with only the bounds of the symbols to go by.
  constexpr auto without_facts(const auto& work) noexcept {
    const bool used = std::exchange(uses_facts_, false);
    const auto outcome = work();
    uses_facts_ = used;
    return outcome;
  }

  [[nodiscard]] constexpr bool proves(sum_ref sum) noexcept {
    bool is_plain = sum.constant() >= 0;
    for (const monomial_ref monomial : sum.monomials()) is_plain = is_plain && monomial.coefficient() > 0;
    return is_plain || (!sum.is_constant() && attempt([&] { return follows(sum); }));
  }

  /// With only the bounds of the symbols, and that `premise` is at least 0.
  [[nodiscard]] constexpr bool proves_given(sum_ref sum, sum_ref premise) noexcept {
    premise_ = premise;
    has_premise_ = true;
    const bool is_proved = without_facts([&] { return proves(sum); });
    has_premise_ = false;
    return is_proved;
  }

  [[nodiscard]] constexpr bool proves_at_least(sum_ref a, sum_ref b) noexcept {
    return attempt([&] { return follows(sums_.subtract(a, b)); });
  }

  [[nodiscard]] constexpr bool proves_negative(sum_ref sum) noexcept {
    return attempt([&] { return follows(sums_.combine(-1, sum, -1, sums_.constant(1))); });
  }

  [[nodiscard]] constexpr bool proves_equal(sum_ref a, sum_ref b) noexcept {
    return a == b || (proves_at_least(a, b) && proves_at_least(b, a));
  }

  /// For a positive `b`.
  [[nodiscard]] constexpr bool proves_multiple(sum_ref a, sum_ref b) noexcept {
    return attempt([&] { return is_multiple(a, b, usual_facts_in_proof); });
  }

  [[nodiscard]] constexpr bool has_facts() const noexcept { return uses_facts_ && known_.fact_count != 0; }

 private:
  static constexpr int max_proof_steps = 128;
  static constexpr int usual_facts_in_proof = 3;

  /// Short proofs are tried first, since a deep search can spend all its steps on a wrong turn.
  [[nodiscard]] constexpr bool follows(sum_ref sum) noexcept {
    if (follows(sum, usual_facts_in_proof)) return true;
    if (!has_facts() || known_.fact_count <= usual_facts_in_proof) return false;
    steps_left_ = max_proof_steps;
    return follows(sum, static_cast<int>(known_.fact_count));
  }

  [[nodiscard]] constexpr bool follows(sum_ref sum, int facts_left) noexcept {
    const value_range range = known_.range_of(sum);
    if (range.least >= 0) return true;
    if (range.most < 0 || --steps_left_ < 0 || fault_) return false;
    const cell start = sums_.mark();
    const bool proved = follows_by_factor(sum, facts_left) || follows_by_fact(sum, facts_left);
    sums_.release(start);
    return proved;
  }

  [[nodiscard]] constexpr bool follows_by_fact(sum_ref sum, int facts_left) noexcept {
    if (facts_left != 0 && has_premise_ && follows_from(sum, premise_, facts_left)) return true;
    for (std::size_t i = 0; has_facts() && facts_left != 0 && i != known_.fact_count; ++i) {
      const sum_ref fact = known_.facts[i];
      if (follows_from(sum, fact.states_multiple() ? least_multiple(fact.first_factor()) : fact, facts_left))
        return true;
    }
    return false;
  }

  [[nodiscard]] constexpr bool follows_from(sum_ref sum, sum_ref fact, int facts_left) noexcept {
    const sum_ref rest = cancel_monomial(sum, fact);
    if (rest != sum && follows(rest, facts_left - 1)) return true;
    const sum_ref other = cancel_monomial(sum, multiplied_out(fact));
    return other != sum && follows(other, facts_left - 1);
  }

  /// A fact about a quotient by a symbolic divisor, as one about its dividend; or 0.
  [[nodiscard]] constexpr sum_ref multiplied_out(sum_ref fact) noexcept {
    const lone_factor rounded = sums_.find_lone(fact, [](cell times, factor_ref factor) {
      return (times == 1 || times == -1) && factor.is(factor_op::quotient) && !factor.divisor().is_constant();
    });
    if (rounded.times == 0) return sums_.zero();
    const sum_ref a = rounded.factor.dividend();
    const sum_ref b = rounded.factor.divisor();
    if (rounded.times > 0) return sums_.add(a, sums_.multiply(b, rounded.rest));
    return sums_.subtract(sums_.multiply(b, sums_.add(rounded.rest, 1)), sums_.add(a, 1));
  }

  /// The fact that a positive multiple is at least its divisor; or 0.
  [[nodiscard]] constexpr sum_ref least_multiple(factor_ref remainder) noexcept {
    if (known_.range_of(remainder.dividend()).least < 1) return sums_.zero();
    return sums_.subtract(remainder.dividend(), remainder.divisor());
  }

  /// A sum that has lost a monomial to the fact, and that is at least 0 only if `sum` is; or `sum` itself.
  [[nodiscard]] constexpr sum_ref cancel_monomial(sum_ref sum, sum_ref fact) noexcept {
    for (const monomial_ref monomial : sum.monomials()) {
      for (const monomial_ref like : fact.monomials()) {
        if ((monomial.coefficient() < 0) != (like.coefficient() < 0) || compare_monomials(monomial, like) != 0)
          continue;
        const cell times = like.coefficient() < 0 ? -like.coefficient() : like.coefficient();
        return sums_.add(
            sums_.combine(times, sum, monomial.coefficient() < 0 ? monomial.coefficient() : -monomial.coefficient(),
                          fact),
            times - 1);
      }
    }
    return sum;
  }

  /// The largest operation, which no other can hold; or else a symbol of the first monomial.
  [[nodiscard]] static constexpr factor_ref outermost_factor(sum_ref sum) noexcept {
    factor_ref found = sum.first_factor();
    for (const monomial_ref monomial : sum.monomials()) {
      for (const factor_ref factor : monomial.factors()) {
        if (!factor.is_symbol() && (found.is_symbol() || factor.size() > found.size())) found = factor;
      }
    }
    return found;
  }

  /// A sum as `times * factor + rest`, where `times` keeps one sign.
  struct isolated {
    factor_ref factor;
    sum_ref times;
    sum_ref rest;
    bool rises;
  };

  [[nodiscard]] constexpr bool follows_by_factor(sum_ref sum, int facts_left) noexcept {
    const factor_ref factor = outermost_factor(sum);
    if (factor.is_symbol() && sum.first_monomial().has_one_factor())
      return false;  // The range of a linear sum is exact.
    const long_division split = sums_.factor_out(sum, factor);
    isolated part{factor, split.quotient, split.rest, true};
    const bool is_exact =
        factor.is_division() && is_multiple(factor.dividend(), factor.divisor(), usual_facts_in_proof);
    if (is_exact) {
      return follows(factor.is(factor_op::quotient) ? without_quotient(part, factor.dividend()) : part.rest,
                     facts_left);
    }
    if (!follows(part.times, facts_left)) {
      part.rises = false;
      if (!follows(sums_.scale(part.times, -1), facts_left)) {
        part.times = sums_.common_part(part.times, sums_.zero());
        part.rest = sums_.subtract(sum, sums_.multiply(part.times, sums_.of_factor(factor)));
      }
    }
    if (!factor.is_symbol() && follows_by_operands(part, facts_left)) return true;
    value_range range = known_.range_of(factor);
    for (std::size_t i = 0; has_facts() && range.least > 0 && i != known_.fact_count; ++i) {
      if (!known_.facts[i].states_multiple()) continue;
      if (const factor_ref multiple = known_.facts[i].first_factor(); multiple.dividend() == sums_.of_factor(factor)) {
        range.least = larger(range.least, known_.range_of(multiple.divisor()).least);
      }
    }
    return (part.rises || range.most != unbounded) &&
           follows(sums_.combine(part.rises ? range.least : range.most, part.times, 1, part.rest), facts_left);
  }

  [[nodiscard]] constexpr bool follows_by_operands(const isolated& part, int facts_left) noexcept {
    const auto follows_with = [&](sum_ref value) {
      return follows(sums_.add(sums_.multiply(part.times, value), part.rest), facts_left);
    };
    const sum_ref a = part.factor.dividend();
    const sum_ref b = part.factor.divisor();
    if (part.factor.is(factor_op::remainder))
      return follows_with(sums_.subtract(a, sums_.multiply(b, sums_.of_operation(factor_op::quotient, a, b))));
    if (part.factor.is(factor_op::quotient)) {
      return follows(without_quotient(part, part.rises ? sums_.add(sums_.subtract(a, b), 1) : a), facts_left);
    }
    const bool one_is_enough = part.rises == part.factor.is(factor_op::max);
    for (const sum_ref next : part.factor.operands()) {
      if (follows_with(next) == one_is_enough) return one_is_enough;
    }
    return !one_is_enough;
  }

  /// The sum times the divisor, with `bound` for the quotient times the divisor. As that product is a multiple of the
  /// divisor, it need only be above the divisor's negative.
  [[nodiscard]] constexpr sum_ref without_quotient(const isolated& part, sum_ref bound) noexcept {
    return sums_.add(
        sums_.add(sums_.multiply(part.times, bound), sums_.multiply(sums_.add(part.rest, 1), part.factor.divisor())),
        -1);
  }

  [[nodiscard]] constexpr bool is_multiple(sum_ref a, sum_ref b, int facts_left) noexcept {
    if (fault_ || (b.is_constant() && b.constant() < 1)) return false;
    if (b.is_constant() ? content_of(a) % b.constant() == 0 : sums_.divide(a, b).rest.is(0)) return true;
    for (std::size_t i = 0; has_facts() && facts_left != 0 && i != known_.fact_count; ++i) {
      if (!known_.facts[i].states_multiple()) continue;
      const factor_ref multiple = known_.facts[i].first_factor();
      if (multiple.dividend().is_constant()) continue;
      const long_division split = sums_.divide(a, multiple.dividend());
      if (!split.quotient.is(0) && --steps_left_ >= 0 && is_multiple(split.rest, b, facts_left - 1) &&
          is_multiple(sums_.multiply(split.quotient, multiple.divisor()), b, facts_left - 1)) {
        return true;
      }
    }
    return false;
  }

  symbolic_fault& fault_;
  polynomials& sums_;
  const assumptions& known_;
  bool uses_facts_ = true;
  sum_ref premise_{};
  bool has_premise_ = false;
  int steps_left_ = 0;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
