#pragma once
#include <dimlit/symbolic/reasoning/prover.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
/// Division, remainder, `min` and `max`, each in its canonical form. Whatever can be negative is moved out of the
/// operation, so that no factor is. Every divisor must be positive.
class simplifier : public prover {
 public:
  /// Rounds down.
  [[nodiscard]] constexpr const cell* quotient(const cell* a, const cell* b) noexcept {
    if (fault) return zero();
    if (is_constant(b)) return b[1] < 1 ? by_zero() : quotient_by_number(a, b[1]);
    if (const cell* const shared = shared_factor(a, b); !is_constant(shared, 1)) {
      return quotient(divided(a, shared), divided(b, shared));
    }
    const long_division split = divide(a, b);
    if (is_natural(split.rest)) return add(split.quotient, natural_division(quotient_of, split.rest, b));
    if (is_natural(a)) return natural_division(quotient_of, a, b);
    const auto [above, below] =
        without_facts([&] { return long_division{greatest_of(a, zero()), greatest_of(scale(a, -1), zero())}; });
    return subtract(natural_division(quotient_of, above, b), natural_division(quotient_of, add(add(below, b), -1), b));
  }

  [[nodiscard]] constexpr const cell* quotient_up(const cell* a, const cell* b) noexcept {
    return add(quotient(is_constant(b) ? add(a, -1) : subtract(add(a, b), constant(1)), b), is_constant(b) ? 1 : 0);
  }

  /// From 0 to `b - 1`.
  [[nodiscard]] constexpr const cell* remainder(const cell* a, const cell* b) noexcept {
    if (fault) return zero();
    if (is_constant(b)) return b[1] < 1 ? by_zero() : remainder_by_number(a, b[1]);
    if (const cell* const shared = shared_factor(a, b); !is_constant(shared, 1)) {
      return multiply(shared, remainder(divided(a, shared), divided(b, shared)));
    }
    if (const cell* const rest = divide(a, b).rest; is_natural(rest)) return natural_division(remainder_of, rest, b);
    return is_natural(a) ? natural_division(remainder_of, a, b) : subtract(a, multiply(b, quotient(a, b)));
  }

  [[nodiscard]] constexpr const cell* least_of(const cell* a, const cell* b) noexcept { return extreme(min_of, a, b); }
  [[nodiscard]] constexpr const cell* greatest_of(const cell* a, const cell* b) noexcept {
    return extreme(max_of, a, b);
  }
  [[nodiscard]] constexpr const cell* magnitude(const cell* a) noexcept { return greatest_of(a, scale(a, -1)); }

  /// Builds a sum again, to use all that is known by now.
  [[nodiscard]] constexpr const cell* rebuilt(const cell* sum) noexcept {
    const auto may_change = [this](const cell* factor) { return !is_symbol(factor) || is_pinned(factor); };
    if (!any_factor(sum, may_change)) return sum;
    const cell start = mark();
    const cell* total = constant(sum[1]);
    for (const cell* term = sum + header; term != sum + *sum && !fault; term += *term) {
      const cell* product = constant(term[1]);
      for (const cell* factor = term + header; factor != term + *term; factor += *factor) {
        const cell before = mark();
        product = keep(before, multiply(product, keep(before, rebuilt_factor(factor))));
      }
      total = keep(start, add(total, product));
    }
    return total;
  }

  /// The form in which a sum is stored.
  [[nodiscard]] constexpr const cell* simplified(const cell* sum) noexcept {
    const cell start = mark();
    for (int round = 0; round != 16 && !fault; ++round) {
      const cell before = mark();
      const cell* next = rebuilt(sum);
      if (same_item(next, sum)) next = tidied(sum);
      if (same_item(next, sum)) return release(before), sum;
      sum = keep(start, next);
    }
    return sum;
  }

 protected:
  /// A sum as `times * factor + rest`. `times` is 0 if there is no such factor.
  struct lone_factor {
    cell times;
    const cell* factor;
    const cell* rest;
  };

  /// The first term that is a single factor and passes `test(coefficient, factor)`.
  [[nodiscard]] constexpr lone_factor find_lone(const cell* sum, const auto& test) noexcept {
    for (const cell* term = sum + header; term != sum + *sum; term += *term) {
      if (has_one_part(term) && test(term[1], term + header)) {
        return {term[1], term + header, combine(1, sum, -term[1], of_factor(term + header))};
      }
    }
    return {0, sum, sum};
  }

  [[nodiscard]] static constexpr bool is_quotient_by_number(const cell* factor) noexcept {
    return factor[1] == quotient_of && is_constant(divisor_of(factor));
  }

 private:
  constexpr const cell* by_zero() noexcept { return fail(errc::invalid_argument, "an expression divides by 0"); }

  [[nodiscard]] constexpr bool is_pinned(const cell* symbol) const noexcept {
    const value_range range = range_of_factor(symbol);
    return range.least == range.most;
  }

  /// By the bounds alone, which no later step takes away.
  [[nodiscard]] constexpr bool is_natural(const cell* sum) noexcept {
    return without_facts([&] { return proves(sum); });
  }

  /// Something positive that divides both without rounding; or 1.
  [[nodiscard]] constexpr const cell* shared_factor(const cell* a, const cell* b) noexcept {
    if (const cell number = content_of(a, content_of(b)); number != 1) return constant(number);
    for (const cell* factor = first_factor(b); factor != b + header + b[header]; factor += *factor) {
      if (is_constant(factor_out(a, factor).rest, 0) && is_constant(factor_out(b, factor).rest, 0)) {
        return of_factor(factor);
      }
    }
    const cell* const primitive = shrink(b, content_of(b));
    return is_constant(divide(a, primitive).rest, 0) ? primitive : constant(1);
  }

  /// For a `b` that divides `a` term by term.
  [[nodiscard]] constexpr const cell* divided(const cell* a, const cell* b) noexcept {
    return fault ? zero() : is_constant(b) ? shrink(a, b[1]) : divide(a, b).quotient;
  }

  /// For `a` >= 0.
  [[nodiscard]] constexpr const cell* natural_division(cell what, const cell* a, const cell* b) noexcept {
    if (proves_negative(subtract(a, b))) return what == quotient_of ? zero() : a;
    return what == remainder_of && proves_multiple(a, b) ? zero() : of_division(what, a, b);
  }

  /// Whether the facts show that `b` divides a sum but for its constant.
  [[nodiscard]] constexpr bool is_multiple_but_constant(const cell* a, cell b) noexcept {
    return has_facts() && proves_multiple(add(a, -a[1]), constant(b));
  }

  [[nodiscard]] constexpr const cell* quotient_by_number(const cell* a, cell b) noexcept {
    const cell* const whole = shrink(a, b);
    const cell* rest = modulo(a, b);
    if (is_constant(rest)) return whole;
    // (-x)//b is -((x + b - 1)//b).
    const cell* term = a + header;
    while (term != a + *a && (term[1] < 0 || term[1] % b == 0)) term += *term;
    if (term == a + *a) return scale(quotient_by_number(combine(-1, a, 1, constant(b - 1)), b), -1);
    if (const cell shared = common_divisor(rest, b); shared != 1) {
      return add(whole, quotient_by_number(shrink(rest, shared), b / shared));
    }
    // (x//m + y)//b is (x + m*y)//(m*b).
    const lone_factor inner =
        find_lone(rest, [](cell times, const cell* factor) { return times == 1 && is_quotient_by_number(factor); });
    if (cell both = 0; inner.times != 0 && checked_multiply(divisor_of(inner.factor)[1], b, both)) {
      return add(whole, quotient_by_number(combine(1, dividend_of(inner.factor), both / b, inner.rest), both));
    }
    if (rest[1] != 0 && is_multiple_but_constant(rest, b)) rest = add(rest, -rest[1]);
    const value_range range = range_of(rest);
    if (range.most != unbounded && range.least / b == range.most / b) return add(whole, range.least / b);
    return add(whole, natural_division(quotient_of, rest, constant(b)));
  }

  [[nodiscard]] constexpr const cell* remainder_by_number(const cell* a, cell b) noexcept {
    const cell* const rest = modulo(a, b);
    if (is_constant(rest)) return rest;
    if (const cell shared = common_divisor(rest, b); shared != 1) {
      return add(scale(remainder_by_number(shrink(rest, shared), b / shared), shared), rest[1] % shared);
    }
    // (x % (m*b)) % b is x % b.
    const lone_factor inner = find_lone(rest, [b](cell /*times*/, const cell* factor) {
      return factor[1] == remainder_of && content_of(divisor_of(factor)) % b == 0;
    });
    if (inner.times != 0) return remainder_by_number(combine(inner.times, dividend_of(inner.factor), 1, inner.rest), b);
    for (std::size_t i = 0; has_facts() && i != fact_count_; ++i) {
      if (!states_multiple(facts_[i])) continue;
      const cell left = floor_remainder(rest[1] - floor_remainder(dividend_of(first_factor(facts_[i]))[1], b), b);
      if (proves_multiple(add(rest, -left), constant(b))) return constant(left);
    }
    const value_range range = range_of(rest);
    if (range.most != unbounded && range.least / b == range.most / b) return add(rest, range.least % b - range.least);
    return natural_division(remainder_of, rest, constant(b));
  }

  /// The operands of a `min` or `max`, in order, of which none makes another needless.
  struct alternatives {
    cell what;
    const cell* at[max_alternatives]{};
    cell count = 0;
  };

  [[nodiscard]] constexpr bool beats(cell what, const cell* a, const cell* b) noexcept {
    return what == max_of ? proves_at_least(a, b) : proves_at_least(b, a);
  }

  constexpr void offer(alternatives& all, const cell* next) noexcept {
    // 2*min(a, b) + c stands for 2*a + c and 2*b + c.
    const auto is_same_kind = [&](cell times, const cell* factor) {
      return is_extreme(factor) && (factor[1] == all.what) == (times > 0);
    };
    if (const lone_factor inner = find_lone(next, is_same_kind);
        inner.times != 0 && find_lone(inner.rest, is_same_kind).times == 0) {
      for (const cell* part = inner.factor + header; part != inner.factor + *inner.factor && !fault; part += *part) {
        offer(all, combine(inner.times, part, 1, inner.rest));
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
      fail(errc::limit_exceeded, "a min or max has too many operands", max_alternatives);
    } else {
      all.at[kept] = next;
      all.count = kept + 1;
    }
  }

  /// Drops an operand that the others make needless together, as in min(a, b, max(min(a, b), c)).
  constexpr void drop_absorbed(alternatives& all) noexcept {
    for (cell i = all.count; i-- != 0 && all.count > 2;) {
      if (!any_factor(all.at[i], is_extreme)) continue;
      const cell* const tried = std::exchange(all.at[i], all.at[all.count - 1]);
      const auto covers = [&](const cell* operand) {
        // The others may be negative, which an operand of a factor may not be.
        const cell* shared = all.at[0];
        for (cell j = 1; j != all.count - 1; ++j) shared = common_part(shared, all.at[j]);
        const cell* others[max_alternatives]{};
        for (cell j = 0; j != all.count - 1; ++j) others[j] = subtract(all.at[j], shared);
        return beats(all.what, add(shared, of_operation(all.what, others, all.count - 1)), operand);
      };
      attempt([&] { return covers(tried); }) ? void(--all.count) : void(all.at[i] = tried);
    }
  }

  /// min(2*a + c, 2*b + c) is 2*min(a, b) + c.
  [[nodiscard]] constexpr const cell* extreme(alternatives& all) noexcept {
    drop_absorbed(all);
    if (fault || all.count == 1) return fault ? zero() : all.at[0];
    const cell* shared = all.at[0];
    for (cell i = 1; i != all.count; ++i) shared = common_part(shared, all.at[i]);
    cell times = 0;
    for (cell i = 0; i != all.count; ++i) times = content_of(all.at[i] = subtract(all.at[i], shared), times);
    if (fault || times == 0) return shared;
    for (cell i = 0; i != all.count; ++i) {
      const cell* const next = shrink(all.at[i], times);
      cell place = i;
      for (; place != 0 && sum_precedes(next, all.at[place - 1]); --place) all.at[place] = all.at[place - 1];
      all.at[place] = next;
    }
    return combine(1, shared, times, of_operation(all.what, all.at, all.count));
  }

  [[nodiscard]] constexpr const cell* extreme(cell what, const cell* a, const cell* b) noexcept {
    if (beats(what, a, b)) return a;
    if (beats(what, b, a)) return b;
    alternatives all{what};
    offer(all, a);
    offer(all, b);
    return extreme(all);
  }

  [[nodiscard]] constexpr const cell* rebuilt_factor(const cell* factor) noexcept {
    if (is_symbol(factor)) return is_pinned(factor) ? constant(range_of_factor(factor).least) : of_factor(factor);
    if (is_extreme(factor)) {
      alternatives all{factor[1]};
      for (const cell* next = factor + header; next != factor + *factor; next += *next) offer(all, rebuilt(next));
      return extreme(all);
    }
    const cell* const a = rebuilt(dividend_of(factor));
    const cell* const b = rebuilt(divisor_of(factor));
    // What was not negative before is not now, even if that has become harder to show.
    if (!is_constant(b) && !is_natural(a)) return natural_division(factor[1], a, b);
    return factor[1] == quotient_of ? quotient(a, b) : remainder(a, b);
  }

  /// One step toward the preferred one of sums that are equal but have different factors.
  [[nodiscard]] constexpr const cell* tidied(const cell* sum) noexcept {
    const cell start = mark();
    for (const cell* term = sum + header; term != sum + *sum; term += *term) {
      for (const cell* factor = term + header; factor != term + *term; factor += *factor) {
        if (is_symbol(factor) || factor[1] == remainder_of) continue;
        const cell* const next = is_extreme(factor) ? with_opposite(sum, term) : multiplied_back(sum, factor);
        if (next != sum) return next;
        release(start);
      }
    }
    return sum;
  }

  /// a + b - min(a, b) is max(a, b).
  [[nodiscard]] constexpr const cell* with_opposite(const cell* sum, const cell* term) noexcept {
    const cell* const factor = term + header;
    if (term[1] > 0 || !has_one_part(term)) return sum;
    const cell* const operands[] = {dividend_of(factor), divisor_of(factor)};
    const auto nests = [](const cell* operand) { return any_factor(operand, is_extreme); };
    if (header + *operands[0] + *operands[1] != *factor || nests(operands[0]) || nests(operands[1])) return sum;
    if (mentions(combine(1, sum, -term[1], of_factor(factor)), factor)) return sum;
    const cell* const opposite = of_operation(factor[1] == min_of ? max_of : min_of, operands, 2);
    return combine(1, sum, term[1], subtract(add(operands[0], operands[1]), add(of_factor(factor), opposite)));
  }

  /// b*(a//b) is a if b divides a, and so is b*(a//b) + a % b.
  [[nodiscard]] constexpr const cell* multiplied_back(const cell* sum, const cell* factor) noexcept {
    const cell* const a = dividend_of(factor);
    const cell* const b = divisor_of(factor);
    const auto is_twin = [&](const cell* other) {
      return other[1] == remainder_of && same_item(dividend_of(other), a);
    };
    const bool has_twin = any_factor(sum, is_twin);
    if (!has_twin && !has_facts()) return sum;
    const cell* const rounded = multiply(b, of_factor(factor));
    if (fault) return sum;
    const cell* const times = divide(sum, rounded).quotient;
    if (is_constant(times, 0)) return sum;
    const cell* const exact = add(sum, multiply(times, subtract(a, rounded)));
    if (proves_multiple(a, b)) return exact;
    const cell* const shorter = subtract(exact, multiply(times, of_division(remainder_of, a, b)));
    return has_twin && *shorter < *sum ? shorter : sum;
  }
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
