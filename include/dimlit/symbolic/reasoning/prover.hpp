#pragma once
#include <cstddef>
#include <dimlit/symbolic/reasoning/assumptions.hpp>
#include <utility>

// NOLINTBEGIN(misc-no-recursion): to `max_proof_steps`
namespace dimlit::detail {
/// Shows that sums are at least 0, by putting bounds in the place of their factors, and by subtracting facts.
/// A true answer is certain. A false one may only mean that the search gave up.
class prover : public assumptions {
 public:
  /// Runs `work`, forgetting its sums. A limit that it meets is no fault, but makes the answer false.
  [[nodiscard]] constexpr bool attempt(const auto& work) noexcept {
    if (fault) return false;
    const cell start = mark();
    steps_left_ = max_proof_steps;
    const bool succeeded = work() && !fault;
    fault.code = no_error;
    release(start);
    return succeeded;
  }

  /// Runs `work` with only the bounds of the symbols to go by.
  constexpr auto without_facts(const auto& work) noexcept {
    const bool used = std::exchange(uses_facts_, false);
    const auto outcome = work();
    uses_facts_ = used;
    return outcome;
  }

  [[nodiscard]] constexpr bool proves(const cell* sum) noexcept {
    bool is_plain = sum[1] >= 0;
    for (const cell* term = sum + header; is_plain && term != sum + *sum; term += *term) is_plain = term[1] > 0;
    return is_plain || (*sum != header && attempt([&] { return follows(sum, max_facts_in_proof); }));
  }

  [[nodiscard]] constexpr bool proves_at_least(const cell* a, const cell* b) noexcept {
    return attempt([&] { return follows(subtract(a, b), max_facts_in_proof); });
  }

  [[nodiscard]] constexpr bool proves_negative(const cell* sum) noexcept {
    return attempt([&] { return follows(combine(-1, sum, -1, constant(1)), max_facts_in_proof); });
  }

  [[nodiscard]] constexpr bool proves_equal(const cell* a, const cell* b) noexcept {
    return same_item(a, b) || (proves_at_least(a, b) && proves_at_least(b, a));
  }

  /// For a positive `b`.
  [[nodiscard]] constexpr bool proves_multiple(const cell* a, const cell* b) noexcept {
    return attempt([&] { return is_multiple(a, b, max_facts_in_proof); });
  }

 protected:
  [[nodiscard]] constexpr bool has_facts() const noexcept { return uses_facts_ && fact_count_ != 0; }

 private:
  static constexpr int max_proof_steps = 128;
  static constexpr int max_facts_in_proof = 3;

  [[nodiscard]] constexpr bool follows(const cell* sum, int facts_left) noexcept {
    const value_range range = range_of(sum);
    if (range.least >= 0) return true;
    if (range.most < 0 || --steps_left_ < 0 || fault) return false;
    const cell start = mark();
    const bool proved = follows_by_factor(sum, facts_left) || follows_by_fact(sum, facts_left);
    release(start);
    return proved;
  }

  [[nodiscard]] constexpr bool follows_by_fact(const cell* sum, int facts_left) noexcept {
    for (std::size_t i = 0; has_facts() && facts_left != 0 && i != fact_count_; ++i) {
      const cell* const fact = states_multiple(facts_[i]) ? least_multiple(first_factor(facts_[i])) : facts_[i];
      const cell* const rest = cancel_term(sum, fact);
      if (rest != sum && follows(rest, facts_left - 1)) return true;
    }
    return false;
  }

  /// The fact that a positive multiple is at least its divisor; or 0.
  [[nodiscard]] constexpr const cell* least_multiple(const cell* remainder) noexcept {
    if (range_of(dividend_of(remainder)).least < 1) return zero();
    return subtract(dividend_of(remainder), divisor_of(remainder));
  }

  /// A sum that has lost a term to the fact, and that is at least 0 only if `sum` is; or `sum` itself.
  [[nodiscard]] constexpr const cell* cancel_term(const cell* sum, const cell* fact) noexcept {
    for (const cell* term = sum + header; term != sum + *sum; term += *term) {
      for (const cell* like = fact + header; like != fact + *fact; like += *like) {
        if ((term[1] < 0) != (like[1] < 0) || compare_terms(term, like) != 0) continue;
        const cell times = like[1] < 0 ? -like[1] : like[1];
        return add(combine(times, sum, term[1] < 0 ? term[1] : -term[1], fact), times - 1);
      }
    }
    return sum;
  }

  /// The largest operation, which no other can hold; or else a symbol of the first term.
  [[nodiscard]] static constexpr const cell* outermost_factor(const cell* sum) noexcept {
    const cell* found = first_factor(sum);
    for (const cell* term = sum + header; term != sum + *sum; term += *term) {
      for (const cell* factor = term + header; factor != term + *term; factor += *factor) {
        if (!is_symbol(factor) && (is_symbol(found) || *factor > *found)) found = factor;
      }
    }
    return found;
  }

  /// A sum as `times * factor + rest`, where `times` keeps one sign.
  struct isolated {
    const cell* factor;
    const cell* times;
    const cell* rest;
    bool rises;
  };

  [[nodiscard]] constexpr bool follows_by_factor(const cell* sum, int facts_left) noexcept {
    const cell* const factor = outermost_factor(sum);
    if (is_symbol(factor) && has_one_part(sum + header)) return false;  // The range of a linear sum is exact.
    const long_division split = factor_out(sum, factor);
    isolated part{factor, split.quotient, split.rest, true};
    const bool is_exact = (factor[1] == quotient_of || factor[1] == remainder_of) &&
                          is_multiple(dividend_of(factor), divisor_of(factor), max_facts_in_proof);
    if (is_exact) {
      return follows(factor[1] == quotient_of ? without_quotient(part, dividend_of(factor)) : part.rest, facts_left);
    }
    if (!follows(part.times, facts_left)) {
      part.rises = false;
      if (!follows(scale(part.times, -1), facts_left)) {
        part.times = common_part(part.times, zero());
        part.rest = subtract(sum, multiply(part.times, of_factor(factor)));
      }
    }
    if (!is_symbol(factor) && follows_by_operands(part, facts_left)) return true;
    value_range range = range_of_factor(factor);
    for (std::size_t i = 0; has_facts() && range.least > 0 && i != fact_count_; ++i) {
      const cell* const known = first_factor(facts_[i]);
      if (states_multiple(facts_[i]) && same_item(dividend_of(known), of_factor(factor))) {
        range.least = larger(range.least, range_of(divisor_of(known)).least);
      }
    }
    return (part.rises || range.most != unbounded) &&
           follows(combine(part.rises ? range.least : range.most, part.times, 1, part.rest), facts_left);
  }

  [[nodiscard]] constexpr bool follows_by_operands(const isolated& part, int facts_left) noexcept {
    const auto follows_with = [&](const cell* value) {
      return follows(add(multiply(part.times, value), part.rest), facts_left);
    };
    const cell* const a = dividend_of(part.factor);
    const cell* const b = divisor_of(part.factor);
    if (part.factor[1] == remainder_of) return follows_with(subtract(a, multiply(b, of_division(quotient_of, a, b))));
    if (part.factor[1] == quotient_of) {
      return follows(without_quotient(part, part.rises ? add(subtract(a, b), 1) : a), facts_left);
    }
    const bool one_is_enough = part.rises == (part.factor[1] == max_of);
    for (const cell* next = a; next != part.factor + *part.factor; next += *next) {
      if (follows_with(next) == one_is_enough) return one_is_enough;
    }
    return !one_is_enough;
  }

  /// The sum times the divisor, with `bound` for the quotient times the divisor. As that product is a multiple of the
  /// divisor, it need only be above the divisor's negative.
  [[nodiscard]] constexpr const cell* without_quotient(const isolated& part, const cell* bound) noexcept {
    return add(add(multiply(part.times, bound), multiply(add(part.rest, 1), divisor_of(part.factor))), -1);
  }

  [[nodiscard]] constexpr bool is_multiple(const cell* a, const cell* b, int facts_left) noexcept {
    if (fault || (is_constant(b) && b[1] < 1)) return false;
    if (is_constant(b) ? content_of(a) % b[1] == 0 : is_constant(divide(a, b).rest, 0)) return true;
    for (std::size_t i = 0; has_facts() && facts_left != 0 && i != fact_count_; ++i) {
      if (!states_multiple(facts_[i])) continue;
      const cell* const known = first_factor(facts_[i]);
      if (is_constant(dividend_of(known))) continue;
      const long_division split = divide(a, dividend_of(known));
      if (!is_constant(split.quotient, 0) && --steps_left_ >= 0 && is_multiple(split.rest, b, facts_left - 1) &&
          is_multiple(multiply(split.quotient, divisor_of(known)), b, facts_left - 1)) {
        return true;
      }
    }
    return false;
  }

  bool uses_facts_ = true;
  int steps_left_ = 0;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
