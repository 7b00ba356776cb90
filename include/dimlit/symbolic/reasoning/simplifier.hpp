#pragma once
#include <dimlit/symbolic/reasoning/prover.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
[[nodiscard]] constexpr bool is_quotient_by_number(factor_ref factor) noexcept {
  return factor.is(factor_op::quotient) && factor.divisor().is_constant();
}

/// Division, remainder, `min` and `max`, each in its canonical form. Whatever can be negative is moved out of the
/// operation, so that no factor is. Every divisor must be positive.
class simplifier {
 public:
  constexpr simplifier(symbolic_fault& fault, polynomials& sums, const assumptions& known, prover& proofs) noexcept
      : fault_(fault), sums_(sums), known_(known), prover_(proofs) {}

  /// Rounds down.
  [[nodiscard]] constexpr sum_ref quotient(sum_ref a, sum_ref b) noexcept {
    if (fault_) return sums_.zero();
    if (b.is_constant()) return b.constant() < 1 ? by_zero() : quotient_by_number(a, b.constant());
    if (const sum_ref shared = shared_factor(a, b); !shared.is(1)) {
      return quotient(divided(a, shared), divided(b, shared));
    }
    const long_division split = sums_.divide(a, b);
    if (is_natural(split.rest)) return sums_.add(split.quotient, natural_division(factor_op::quotient, split.rest, b));
    if (is_natural(a, b)) return natural_division(factor_op::quotient, a, b);
    const auto [above, below] = prover_.without_facts(
        [&] { return long_division{greatest_of(a, sums_.zero()), greatest_of(sums_.scale(a, -1), sums_.zero())}; });
    return sums_.subtract(natural_division(factor_op::quotient, above, b),
                          natural_division(factor_op::quotient, sums_.add(sums_.add(below, b), -1), b));
  }

  [[nodiscard]] constexpr sum_ref quotient_up(sum_ref a, sum_ref b) noexcept {
    return sums_.add(
        quotient(b.is_constant() ? sums_.add(a, -1) : sums_.subtract(sums_.add(a, b), sums_.constant(1)), b),
        b.is_constant() ? 1 : 0);
  }

  /// From 0 to `b - 1`.
  [[nodiscard]] constexpr sum_ref remainder(sum_ref a, sum_ref b) noexcept {
    if (fault_) return sums_.zero();
    if (b.is_constant()) return b.constant() < 1 ? by_zero() : remainder_by_number(a, b.constant());
    if (const sum_ref shared = shared_factor(a, b); !shared.is(1)) {
      return sums_.multiply(shared, remainder(divided(a, shared), divided(b, shared)));
    }
    if (const sum_ref rest = sums_.divide(a, b).rest; is_natural(rest))
      return natural_division(factor_op::remainder, rest, b);
    return is_natural(a, b) ? natural_division(factor_op::remainder, a, b)
                            : sums_.subtract(a, sums_.multiply(b, quotient(a, b)));
  }

  [[nodiscard]] constexpr sum_ref least_of(sum_ref a, sum_ref b) noexcept { return extreme(factor_op::min, a, b); }
  [[nodiscard]] constexpr sum_ref greatest_of(sum_ref a, sum_ref b) noexcept { return extreme(factor_op::max, a, b); }

  /// Builds a sum again, to use all that is known by now.
  [[nodiscard]] constexpr sum_ref rebuilt(sum_ref sum) noexcept {
    const auto may_change = [this](factor_ref factor) { return !factor.is_symbol() || is_pinned(factor); };
    if (!any_factor(sum, may_change)) return sum;
    return sums_.with_factors(sum, [this](factor_ref factor) { return rebuilt_factor(factor); });
  }

  /// The sum with `value_of(symbol)` in place of each symbol. Divisors must stay positive.
  [[nodiscard]] constexpr sum_ref with_symbols(sum_ref sum, const auto& value_of) noexcept {
    return sums_.with_factors(sum, [&](factor_ref factor) -> sum_ref {
      if (factor.is_symbol()) return value_of(factor);
      sum_ref a = with_symbols(*factor.operands(), value_of);
      for (const sum_ref next : factor.later_operands()) {
        const sum_ref b = with_symbols(next, value_of);
        a = factor.is_extreme()              ? extreme(factor.what(), a, b)
            : factor.is(factor_op::quotient) ? quotient(a, b)
                                             : remainder(a, b);
      }
      return a;
    });
  }

  [[nodiscard]] constexpr sum_ref substituted(sum_ref sum, factor_ref symbol, sum_ref value) noexcept {
    return with_symbols(sum, [&](factor_ref next) { return next == symbol ? value : sums_.of_factor(next); });
  }

  /// Moves a `min` or `max` out of a quotient, where another can merge with it: max(a, b)//2 is max(a//2, b//2).
  [[nodiscard]] constexpr sum_ref with_extreme_outside(sum_ref sum) noexcept {
    const lone_factor rounded = sums_.find_lone(sum, [](cell /*times*/, factor_ref factor) {
      return is_quotient_by_number(factor) && has_extreme(factor.dividend());
    });
    if (rounded.times == 0) return sum;
    const lone_factor choice = sums_.find_lone(rounded.factor.dividend(),
                                               [](cell /*times*/, factor_ref factor) { return factor.is_extreme(); });
    if (choice.times == 0) return sum;
    // A dividend's coefficients are positive.
    alternatives all{choice.factor.what()};
    for (const sum_ref next : choice.factor.operands()) {
      offer(all, quotient(sums_.combine(choice.times, next, 1, choice.rest), rounded.factor.divisor()));
    }
    return sums_.combine(rounded.times, extreme(all), 1, rounded.rest);
  }

  /// The form in which a sum is stored.
  [[nodiscard]] constexpr sum_ref simplified(sum_ref sum) noexcept {
    const cell start = sums_.mark();
    for (int round = 0; round != 16 && !fault_; ++round) {
      const cell before = sums_.mark();
      sum_ref next = rebuilt(sum);
      if (next == sum) next = tidied(sum);
      if (next == sum) return sums_.release(before), sum;
      sum = sums_.keep(start, next);
    }
    return sum;
  }

 private:
  constexpr sum_ref by_zero() noexcept {
    fault_.report(errc::invalid_argument, "an expression divides by 0");
    return sums_.zero();
  }

  [[nodiscard]] constexpr bool is_pinned(factor_ref symbol) const noexcept {
    const value_range range = known_.range_of(symbol);
    return range.least == range.most;
  }

  /// By the bounds alone, which no later step takes away.
  [[nodiscard]] constexpr bool is_natural(sum_ref sum) noexcept {
    return prover_.without_facts([&] { return prover_.proves(sum); });
  }

  /// The same for a dividend, which may also lean on its divisor being positive, as the `b - 1` that rounds up does.
  [[nodiscard]] constexpr bool is_natural(sum_ref dividend, sum_ref divisor) noexcept {
    return prover_.proves_given(dividend, sums_.add(divisor, -1));
  }

  /// Something positive that divides both without rounding; or 1.
  [[nodiscard]] constexpr sum_ref shared_factor(sum_ref a, sum_ref b) noexcept {
    if (const cell number = content_of(a, content_of(b)); number != 1) return sums_.constant(number);
    for (const factor_ref factor : b.first_monomial().factors()) {
      if (sums_.factor_out(a, factor).rest.is(0) && sums_.factor_out(b, factor).rest.is(0)) {
        return sums_.of_factor(factor);
      }
    }
    const sum_ref primitive = sums_.shrink(b, content_of(b));
    return sums_.divide(a, primitive).rest.is(0) ? primitive : sums_.constant(1);
  }

  /// For a `b` that divides `a` monomial by monomial.
  [[nodiscard]] constexpr sum_ref divided(sum_ref a, sum_ref b) noexcept {
    return fault_ ? sums_.zero() : b.is_constant() ? sums_.shrink(a, b.constant()) : sums_.divide(a, b).quotient;
  }

  /// For `a` >= 0.
  [[nodiscard]] constexpr sum_ref natural_division(factor_op what, sum_ref a, sum_ref b) noexcept {
    if (prover_.proves_negative(sums_.subtract(a, b))) return what == factor_op::quotient ? sums_.zero() : a;
    return what == factor_op::remainder && prover_.proves_multiple(a, b) ? sums_.zero()
                                                                         : sums_.of_operation(what, a, b);
  }

  /// Whether the facts show that `b` divides a sum but for its constant.
  [[nodiscard]] constexpr bool is_multiple_but_constant(sum_ref a, cell b) noexcept {
    return prover_.has_facts() && prover_.proves_multiple(sums_.add(a, -a.constant()), sums_.constant(b));
  }

  [[nodiscard]] constexpr sum_ref quotient_by_number(sum_ref a, cell b) noexcept {
    const sum_ref whole = sums_.shrink(a, b);
    sum_ref rest = sums_.modulo(a, b);
    if (rest.is_constant()) return whole;
    // (-x)//b is -((x + b - 1)//b).
    bool is_falling = true;
    for (const monomial_ref monomial : a.monomials()) {
      is_falling = is_falling && (monomial.coefficient() < 0 || monomial.coefficient() % b == 0);
    }
    if (is_falling) return sums_.scale(quotient_by_number(sums_.combine(-1, a, 1, sums_.constant(b - 1)), b), -1);
    if (const cell shared = common_divisor(rest, b); shared != 1) {
      return sums_.add(whole, quotient_by_number(sums_.shrink(rest, shared), b / shared));
    }
    // (x//m + y)//b is (x + m*y)//(m*b).
    const lone_factor inner = sums_.find_lone(
        rest, [](cell times, factor_ref factor) { return times == 1 && is_quotient_by_number(factor); });
    if (cell both = 0; inner.times != 0 && checked_multiply(inner.factor.divisor().constant(), b, both)) {
      return sums_.add(whole,
                       quotient_by_number(sums_.combine(1, inner.factor.dividend(), both / b, inner.rest), both));
    }
    if (rest.constant() != 0 && is_multiple_but_constant(rest, b)) rest = sums_.add(rest, -rest.constant());
    const value_range range = known_.range_of(rest);
    if (range.most != unbounded && range.least / b == range.most / b) return sums_.add(whole, range.least / b);
    return sums_.add(whole, natural_division(factor_op::quotient, rest, sums_.constant(b)));
  }

  [[nodiscard]] constexpr sum_ref remainder_by_number(sum_ref a, cell b) noexcept {
    const sum_ref rest = sums_.modulo(a, b);
    if (rest.is_constant()) return rest;
    if (const cell shared = common_divisor(rest, b); shared != 1) {
      return sums_.add(sums_.scale(remainder_by_number(sums_.shrink(rest, shared), b / shared), shared),
                       rest.constant() % shared);
    }
    // (x % (m*b)) % b is x % b.
    const lone_factor inner = sums_.find_lone(rest, [b](cell /*times*/, factor_ref factor) {
      return factor.is(factor_op::remainder) && content_of(factor.divisor()) % b == 0;
    });
    if (inner.times != 0)
      return remainder_by_number(sums_.combine(inner.times, inner.factor.dividend(), 1, inner.rest), b);
    for (std::size_t i = 0; prover_.has_facts() && i != known_.fact_count; ++i) {
      if (!known_.facts[i].states_multiple()) continue;
      const cell left = floor_remainder(
          rest.constant() - floor_remainder(known_.facts[i].first_factor().dividend().constant(), b), b);
      if (prover_.proves_multiple(sums_.add(rest, -left), sums_.constant(b))) return sums_.constant(left);
    }
    const value_range range = known_.range_of(rest);
    if (range.most != unbounded && range.least / b == range.most / b)
      return sums_.add(rest, range.least % b - range.least);
    return natural_division(factor_op::remainder, rest, sums_.constant(b));
  }

  /// The operands of a `min` or `max`, in order, of which none makes another needless.
  struct alternatives {
    factor_op what;
    sum_ref at[max_alternatives]{};
    cell count = 0;
  };

  [[nodiscard]] constexpr bool beats(factor_op what, sum_ref a, sum_ref b) noexcept {
    return what == factor_op::max ? prover_.proves_at_least(a, b) : prover_.proves_at_least(b, a);
  }

  constexpr void offer(alternatives& all, sum_ref next) noexcept {
    // 2*min(a, b) + c stands for 2*a + c and 2*b + c.
    const auto is_same_kind = [&](cell times, factor_ref factor) {
      return factor.is_extreme() && factor.is(all.what) == (times > 0);
    };
    if (const lone_factor inner = sums_.find_lone(next, is_same_kind);
        inner.times != 0 && sums_.find_lone(inner.rest, is_same_kind).times == 0) {
      for (const sum_ref part : inner.factor.operands()) {
        if (!fault_) offer(all, sums_.combine(inner.times, part, 1, inner.rest));
      }
      return;
    }
    for (cell i = 0; i != all.count; ++i) {
      if (beats(all.what, all.at[i], next)) return;
    }
    cell kept = 0;
    for (cell i = 0; i != all.count; ++i) {
      if (!beats(all.what, next, all.at[i])) all.at[kept++] = all.at[i];
    }
    if (kept == max_alternatives) {
      fault_.report(errc::limit_exceeded, "a min or max has too many operands", max_alternatives);
    } else {
      all.at[kept] = next;
      all.count = kept + 1;
    }
  }

  /// Drops an operand that the others make needless together, as in min(a, b, max(min(a, b), c)).
  constexpr void drop_absorbed(alternatives& all) noexcept {
    for (cell i = all.count; i-- != 0 && all.count > 2;) {
      if (!has_extreme(all.at[i])) continue;
      const sum_ref tried = std::exchange(all.at[i], all.at[all.count - 1]);
      const auto covers = [&](sum_ref operand) {
        // The others may be negative, which an operand of a factor may not be.
        sum_ref shared = all.at[0];
        for (cell j = 1; j != all.count - 1; ++j) shared = sums_.common_part(shared, all.at[j]);
        sum_ref others[max_alternatives]{};
        for (cell j = 0; j != all.count - 1; ++j) others[j] = sums_.subtract(all.at[j], shared);
        return beats(all.what, sums_.add(shared, sums_.of_operation(all.what, others, all.count - 1)), operand);
      };
      prover_.attempt([&] { return covers(tried); }) ? void(--all.count) : void(all.at[i] = tried);
    }
  }

  /// min(2*a + c, 2*b + c) is 2*min(a, b) + c.
  [[nodiscard]] constexpr sum_ref extreme(alternatives& all) noexcept {
    drop_absorbed(all);
    if (fault_ || all.count == 1) return fault_ ? sums_.zero() : all.at[0];
    sum_ref shared = all.at[0];
    for (cell i = 1; i != all.count; ++i) shared = sums_.common_part(shared, all.at[i]);
    cell times = 0;
    for (cell i = 0; i != all.count; ++i) times = content_of(all.at[i] = sums_.subtract(all.at[i], shared), times);
    if (fault_ || times == 0) return shared;
    for (cell i = 0; i != all.count; ++i) {
      const sum_ref next = sums_.shrink(all.at[i], times);
      cell place = i;
      for (; place != 0 && sum_precedes(next, all.at[place - 1]); --place) all.at[place] = all.at[place - 1];
      all.at[place] = next;
    }
    return sums_.combine(1, shared, times, sums_.of_operation(all.what, all.at, all.count));
  }

  [[nodiscard]] constexpr sum_ref extreme(factor_op what, sum_ref a, sum_ref b) noexcept {
    if (beats(what, a, b)) return a;
    if (beats(what, b, a)) return b;
    alternatives all{what};
    offer(all, a);
    offer(all, b);
    return extreme(all);
  }

  [[nodiscard]] constexpr sum_ref rebuilt_factor(factor_ref factor) noexcept {
    if (factor.is_symbol())
      return is_pinned(factor) ? sums_.constant(known_.range_of(factor).least) : sums_.of_factor(factor);
    if (factor.is_extreme()) {
      alternatives all{factor.what()};
      for (const sum_ref next : factor.operands()) offer(all, rebuilt(next));
      return extreme(all);
    }
    const sum_ref b = rebuilt(factor.divisor());
    // Reading the text back must see without the facts that the dividend is not negative.
    sum_ref a = rebuilt(factor.dividend());
    if (!b.is_constant() && !is_natural(a, b)) {
      a = prover_.without_facts([&] { return rebuilt(factor.dividend()); });
      // What was not negative before is not now, even if that has become harder to show.
      if (!is_natural(a, b)) return natural_division(factor.what(), a, b);
    }
    return factor.is(factor_op::quotient) ? quotient(a, b) : remainder(a, b);
  }

  /// One step toward the preferred one of sums that are equal but have different factors.
  [[nodiscard]] constexpr sum_ref tidied(sum_ref sum) noexcept {
    const cell start = sums_.mark();
    for (const monomial_ref monomial : sum.monomials()) {
      for (const factor_ref factor : monomial.factors()) {
        if (factor.is_symbol() || factor.is(factor_op::remainder)) continue;
        const sum_ref next = factor.is_extreme() ? with_opposite(sum, monomial) : multiplied_back(sum, factor);
        if (next != sum) return next;
        sums_.release(start);
      }
    }
    return sum;
  }

  /// a + b - min(a, b) is max(a, b).
  [[nodiscard]] constexpr sum_ref with_opposite(sum_ref sum, monomial_ref monomial) noexcept {
    const factor_ref factor = monomial.first_factor();
    if (monomial.coefficient() > 0 || !monomial.has_one_factor()) return sum;
    const sum_ref operands[] = {*factor.operands(), *factor.later_operands()};
    const bool has_two = header + operands[0].size() + operands[1].size() == factor.size();
    if (!has_two || has_extreme(operands[0]) || has_extreme(operands[1])) return sum;
    if (mentions(sums_.combine(1, sum, -monomial.coefficient(), sums_.of_factor(factor)), factor)) return sum;
    const sum_ref opposite =
        sums_.of_operation(factor.is(factor_op::min) ? factor_op::max : factor_op::min, operands, 2);
    return sums_.combine(
        1, sum, monomial.coefficient(),
        sums_.subtract(sums_.add(operands[0], operands[1]), sums_.add(sums_.of_factor(factor), opposite)));
  }

  /// b*(a//b) is a if b divides a, and so is b*(a//b) + a % b.
  [[nodiscard]] constexpr sum_ref multiplied_back(sum_ref sum, factor_ref factor) noexcept {
    const sum_ref a = factor.dividend();
    const sum_ref b = factor.divisor();
    const auto is_twin = [&](factor_ref other) { return other.is(factor_op::remainder) && other.dividend() == a; };
    const bool has_twin = any_factor(sum, is_twin);
    if (!has_twin && !prover_.has_facts()) return sum;
    const sum_ref rounded = sums_.multiply(b, sums_.of_factor(factor));
    if (fault_) return sum;
    const sum_ref times = sums_.divide(sum, rounded).quotient;
    if (times.is(0)) return sum;
    const sum_ref exact = sums_.add(sum, sums_.multiply(times, sums_.subtract(a, rounded)));
    if (prover_.proves_multiple(a, b)) return exact;
    const sum_ref shorter =
        sums_.subtract(exact, sums_.multiply(times, sums_.of_operation(factor_op::remainder, a, b)));
    return has_twin && shorter.size() < sum.size() ? shorter : sum;
  }

  symbolic_fault& fault_;
  polynomials& sums_;
  const assumptions& known_;
  prover& prover_;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
