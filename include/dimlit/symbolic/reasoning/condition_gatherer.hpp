#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/symbolic/reasoning/division_prover.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
/// Adds to the `assumptions` the conditions of a call's operands and those that the call needs, in their simplest form.
class condition_gatherer {
 public:
  constexpr condition_gatherer(symbolic_fault& fault, polynomials& sums, assumptions& known, prover& proofs,
                               simplifier& forms, division_prover& divisions) noexcept
      : fault_(fault), sums_(sums), known_(known), prover_(proofs), simplifier_(forms), divisions_(divisions) {}

  /// An operand's conditions are settled among themselves. They stay so if they are all known, or hold all that is.
  constexpr void assume(const stored_shape& operand) noexcept {
    bool knows_more = false;
    for (const symbol_ref symbol : operand.symbols()) knows_more = assume(symbol) || knows_more;
    std::size_t count = 0;
    bool adds_any = false;
    for (const sum_ref fact : operand.facts()) {
      adds_any = known_.insert_fact(fact) || adds_any;
      ++count;
    }
    if (adds_any && (knows_more || count != known_.fact_count)) is_settled_ = false;
    const items<claim_ref> choices = operand.choices();
    for (const claim_ref choice : choices) known_.insert_choice(choice);
    known_.shows_equalities = known_.shows_equalities || *choices.last != 0;
  }

  /// Whether more was known of it already.
  constexpr bool assume(symbol_ref symbol) noexcept {
    const std::size_t count = known_.symbol_count;
    bounded_symbol& bounds = known_.declare(symbol.factor(), symbol.least(), symbol.most());
    const bool was_explicit = bounds.has_explicit_minimum;
    bounds.is_relied_on = bounds.is_relied_on || symbol.is_relied_on();
    bounds.has_explicit_minimum =
        was_explicit || symbol.has_explicit_minimum() ||
        (bounds.is_relied_on && bounds.least != symbol.least() && smaller(bounds.least, symbol.least()) == 0);
    if (count == known_.symbol_count && bounds.has_explicit_minimum != was_explicit) is_settled_ = false;
    if (!narrow(bounds, symbol.least(), symbol.most())) contradiction();
    return bounds.least != symbol.least() || bounds.most != symbol.most() ||
           bounds.has_explicit_minimum != symbol.has_explicit_minimum();
  }

  constexpr void contradiction() noexcept { fault_.report(errc::invalid_argument, "no sizes meet all the conditions"); }

  /// Makes it a condition that a sum is at least 0. False if it never is.
  [[nodiscard]] constexpr bool require(sum_ref sum) noexcept {
    if (prover_.proves(sum) || fault_) return true;
    if (sum.is_constant() || prover_.proves_negative(sum)) return false;
    if (!sum.states_multiple() && divisions_.proves(sum)) return true;
    const cell start = sums_.mark();
    const bool is_possible = add_condition(sums_.shrink(sum, common_divisor(sum)));
    sums_.release(start);
    return is_possible;
  }

  /// The same, that a positive `b` divides `a`.
  [[nodiscard]] constexpr bool require_multiple(sum_ref a, sum_ref b) noexcept {
    return require(sums_.scale(simplifier_.remainder(a, b), -1));
  }

  /// Makes it a condition that two numbers of elements are equal, if that is just to say that the quotients in
  /// `rounded` are exact, as for `n*k` and `32*n*(k//32)`. False if it is not, or if they never are.
  [[nodiscard]] constexpr bool require_exact_quotients(sum_ref whole, sum_ref rounded) noexcept {
    if (rounded.is_constant() || !prover_.proves(sums_.add(whole, -1))) return false;
    const auto is_rounding = [&](factor_ref factor) {
      return factor.is(factor_op::quotient) && !mentions(whole, factor);
    };
    const bool is_equal_if_exact = prover_.attempt([&] {
      sum_ref left = whole;
      sum_ref right = rounded;
      for (const factor_ref factor : rounded.first_monomial().factors()) {
        if (!is_rounding(factor)) continue;
        const long_division split = sums_.factor_out(right, factor);
        if (!split.rest.is(0)) return false;
        left = sums_.multiply(left, factor.divisor());
        right = sums_.multiply(split.quotient, factor.dividend());
      }
      return prover_.proves_equal(left, right);
    });
    bool is_possible = is_equal_if_exact;
    for (const factor_ref factor : rounded.first_monomial().factors()) {
      is_possible = is_possible && (!is_rounding(factor) || require_multiple(factor.dividend(), factor.divisor()));
    }
    return is_possible;
  }

  /// Runs an operation of the simplifier for a user's own expression, and notes the symbols whose usual bound of 1 it
  /// relied on. That a divisor is positive is a condition already.
  [[nodiscard]] constexpr sum_ref apply(sum_ref (simplifier::*operation)(sum_ref, sum_ref) noexcept, sum_ref a,
                                        sum_ref b, bool divides) noexcept {
    const sum_ref made = (simplifier_.*operation)(a, b);
    std::uint64_t loosened = 0;
    for (std::size_t i = 0; i != known_.symbol_count; ++i) {
      bounded_symbol& next = known_.symbols[i];
      if (next.least != 1 || next.has_explicit_minimum) continue;
      if (mentions(b, next.name.factor()) ? divides : !mentions(a, next.name.factor())) continue;
      next.least = 0;
      loosened |= std::uint64_t{1} << i;
    }
    if (loosened == 0) return made;
    const bool is_the_same = prover_.attempt([&] { return (simplifier_.*operation)(a, b) == made; });
    for (std::size_t i = 0; i != known_.symbol_count; ++i) {
      if ((loosened >> i & 1) == 0) continue;
      known_.symbols[i].least = 1;
      known_.symbols[i].is_relied_on = known_.symbols[i].is_relied_on || !is_the_same;
    }
    return made;
  }

  [[nodiscard]] constexpr sum_ref least_of(sum_ref a, sum_ref b) noexcept {
    return apply(&simplifier::least_of, a, b, false);
  }
  [[nodiscard]] constexpr sum_ref greatest_of(sum_ref a, sum_ref b) noexcept {
    return apply(&simplifier::greatest_of, a, b, false);
  }

  /// A divisor that may be positive must be, which may become a condition.
  [[nodiscard]] constexpr bool is_negative_divisor(sum_ref b) noexcept {
    if (prover_.proves_negative(b)) return true;
    if (require(sums_.add(b, -1))) return false;
    if (require(sums_.combine(-1, b, -1, sums_.constant(1)))) return true;
    fault_.report(errc::invalid_argument, "an expression divides by 0");
    return false;
  }

  [[nodiscard]] constexpr sum_ref floor_quotient(sum_ref a, sum_ref b) noexcept {
    return is_negative_divisor(b) ? apply(&simplifier::quotient, sums_.scale(a, -1), sums_.scale(b, -1), true)
                                  : apply(&simplifier::quotient, a, b, true);
  }

  /// Python's, which has the sign of the divisor.
  [[nodiscard]] constexpr sum_ref floor_remainder(sum_ref a, sum_ref b) noexcept {
    return is_negative_divisor(b)
               ? sums_.scale(apply(&simplifier::remainder, sums_.scale(a, -1), sums_.scale(b, -1), true), -1)
               : apply(&simplifier::remainder, a, b, true);
  }

  /// Starts again, with the symbols of a sum at least 0. It does nothing, and is false, if there are only bounds.
  constexpr bool forget_unless_only_bounds(sum_ref from_zero) noexcept {
    if (known_.fact_count + known_.choice_count == 0) return false;
    known_.clear_facts();
    known_.clear_choices();
    known_.symbol_count = 0;
    for (const monomial_ref monomial : from_zero.monomials()) known_.declare(monomial.first_factor(), 0);
    return true;
  }

  /// Raises the least value of each symbol to 1, but for those in the sum `exempt`. Those in `positive` get an explicit
  /// minimum.
  constexpr void apply_usual_bounds(sum_ref exempt, sum_ref positive) noexcept {
    for (std::size_t i = 0; i != known_.symbol_count; ++i) {
      if (!mentions(exempt, known_.symbols[i].name.factor()) && !narrow(known_.symbols[i], 1, unbounded))
        contradiction();
      known_.symbols[i].has_explicit_minimum = mentions(positive, known_.symbols[i].name.factor());
    }
    is_settled_ = false;
    settle();
  }

  [[nodiscard]] constexpr bool is_settled() const noexcept { return is_settled_; }

  /// Brings the facts and some sums into the form in which they are stored. The first `extents` must not be negative.
  constexpr void finish(sum_ref* sums, std::size_t count, std::size_t extents) noexcept {
    for (int round = 0; round != 4 && (round == 0 || !is_settled_); ++round) {
      settle();
      for (std::size_t i = 0; i != count; ++i) restate(sums[i], i < extents);
    }
  }

 private:
  /// Simplifies a sum, and asks of it what reading its text would, so that the text reads back the same.
  constexpr void restate(sum_ref& sum, bool is_extent) noexcept {
    sum = simplifier_.simplified(sum);
    if (is_extent && !require(sum)) contradiction();
    require_divisors(sum);
  }

  constexpr void require_divisors(sum_ref sum) noexcept {
    const cell start = sums_.mark();
    const bool divides_by_zero = any_factor(sum, [this](factor_ref factor) {
      return factor.is_division() && !factor.divisor().is_constant() && !require(sums_.add(factor.divisor(), -1));
    });
    if (divides_by_zero) contradiction();
    sums_.release(start);
  }

  [[nodiscard]] constexpr bool narrow(bounded_symbol& symbol, cell least, cell most) noexcept {
    if (least > symbol.most || most < symbol.least) return false;
    if (least <= symbol.least && most >= symbol.most) return true;
    symbol.least = larger(symbol.least, least);
    symbol.most = smaller(symbol.most, most);
    is_settled_ = false;
    ++narrowings_;
    return true;
  }

  /// For an undecided sum whose coefficients share no divisor.
  [[nodiscard]] constexpr bool add_condition(sum_ref sum) noexcept {
    if (fault_) return true;
    if (sum.has_one_factor() && sum.first_factor().is_symbol()) {
      bounded_symbol& symbol = known_.declare(sum.first_factor(), 0);
      symbol.has_explicit_minimum = symbol.has_explicit_minimum || (symbol.least == 0 && sum.first_coefficient() > 0);
      return sum.first_coefficient() > 0 ? narrow(symbol, -sum.constant(), unbounded)
                                         : narrow(symbol, 0, sum.constant());
    }
    if (sum.has_one_monomial() && !sum.has_one_factor() && sum.constant() == (sum.first_coefficient() > 0 ? -1 : 0)) {
      // A product is positive if each factor is, and is 0 only by a factor that can be.
      for (const factor_ref factor : sum.first_monomial().factors()) {
        const sum_ref is_positive = sums_.add(sums_.of_factor(factor), -1);
        if (sum.constant() != 0 && !require(is_positive)) return false;
        if (sum.constant() == 0 && prover_.proves(is_positive)) return require(sums_.factor_out(sum, factor).quotient);
      }
      if (sum.constant() != 0) return true;
    }
    if (sum.states_multiple()) {
      // If m divides x, then b divides x//m only if m*b divides x.
      const sum_ref a = sum.first_factor().dividend();
      const factor_ref inner = a.is_bare_factor() ? a.first_factor() : sum.first_factor();
      if (inner.is(factor_op::quotient) && prover_.proves_multiple(inner.dividend(), inner.divisor())) {
        return require_multiple(inner.dividend(), sums_.multiply(inner.divisor(), sum.first_factor().divisor()));
      }
    }
    // a//b + c >= 0 is a + b*c >= 0, and c - a//b >= 0 is b*c + b - 1 - a >= 0.
    const lone_factor rounded = sums_.find_lone(sum, [](cell times, factor_ref factor) {
      return (times == 1 || times == -1) && is_quotient_by_number(factor);
    });
    if (rounded.times != 0) {
      const cell b = rounded.factor.divisor().constant();
      return require(sums_.add(sums_.combine(rounded.times, rounded.factor.dividend(), b, rounded.rest),
                               rounded.times < 0 ? b - 1 : 0));
    }
    const lone_factor choice =
        sums_.find_lone(sum, [](cell /*times*/, factor_ref factor) { return factor.is_extreme(); });
    if (choice.times != 0) return add_alternatives(sum, choice);
    add_fact(sum);
    return true;
  }

  /// A sum with a `min` or `max` is at least 0 if it is so with every operand, or with any.
  [[nodiscard]] constexpr bool add_alternatives(sum_ref sum, const lone_factor& choice) noexcept {
    const bool needs_all = choice.factor.is(factor_op::min) == (choice.times > 0);
    sum_ref possible = sums_.zero();
    int count = 0;
    for (const sum_ref next : choice.factor.operands()) {
      const sum_ref with_next = sums_.combine(choice.times, next, 1, choice.rest);
      if (needs_all && !require(with_next)) return false;
      if (needs_all || prover_.proves_negative(with_next)) continue;
      possible = with_next;
      ++count;
    }
    if (count > 1) add_fact(sum);
    return needs_all || count > 1 || (count == 1 && require(possible));
  }

  constexpr void add_fact(sum_ref sum) noexcept {
    if (known_.insert_fact(sum)) is_settled_ = false;
  }

  /// Simplifies the facts by the bounds, which may narrow those in turn, and drops what other conditions imply.
  constexpr void settle() noexcept {
    if (std::exchange(is_settled_, true) || known_.fact_count == 0) return;
    for (int round = 0; round != 8 && !fault_ && restate_facts(); ++round) {
    }
    for (std::size_t left = known_.fact_count; left != 0; --left) {
      const std::size_t i = left - 1;
      const sum_ref fact = std::exchange(known_.facts[i], sums_.zero());
      if (prover_.proves(fact)) {
        known_.erase_fact(i);
      } else {
        known_.facts[i] = fact;
      }
    }
    for (std::size_t i = 0; i != known_.symbol_count && known_.fact_count != 0; ++i) {
      bounded_symbol& next = known_.symbols[i];
      if ((next.least > 1 || next.has_explicit_minimum) &&
          is_implied(next.name.factor(), next.least, next.least > 1 ? 1 : 0, 1)) {
        next.least = 1;
        next.has_explicit_minimum = false;
      }
      if (next.most != unbounded && is_implied(next.name.factor(), next.most, unbounded, -1)) next.most = unbounded;
    }
    is_settled_ = true;
  }

  /// Whether anything changed.
  [[nodiscard]] constexpr bool restate_facts() noexcept {
    const cell start = sums_.mark();
    const int narrowings = narrowings_;
    const std::size_t count = known_.fact_count;
    sum_ref stated[max_conditions]{};
    for (std::size_t i = 0; i != count; ++i) stated[i] = sums_.keep(sums_.mark(), known_.facts[i]);
    known_.clear_facts();
    for (std::size_t i = 0; i != count; ++i) {
      const cell before = sums_.mark();
      const sum_ref fact = prover_.without_facts([&] { return simplifier_.rebuilt(stated[i]); });
      require_divisors(fact);
      if (!require(fact)) contradiction();
      sums_.release(before);
    }
    bool has_changed = narrowings != narrowings_ || count != known_.fact_count;
    for (std::size_t i = 0; i != count && !has_changed; ++i) has_changed = stated[i] != known_.facts[i];
    sums_.release(start);
    return has_changed;
  }

  /// Whether the other conditions give a bound, if it is loosened to `loosest`.
  [[nodiscard]] constexpr bool is_implied(factor_ref symbol, cell& bound, cell loosest, cell direction) noexcept {
    const cell stated = std::exchange(bound, loosest);
    const bool follows = prover_.proves(linear_sum{direction, symbol, -direction * stated}.sum());
    bound = stated;
    return follows;
  }

  symbolic_fault& fault_;
  polynomials& sums_;
  assumptions& known_;
  prover& prover_;
  simplifier& simplifier_;
  division_prover& divisions_;
  bool is_settled_ = true;
  int narrowings_ = 0;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
