#pragma once

#include <cstddef>
#include <dimlit/symbolic/expressions/claim_builder.hpp>
#include <dimlit/symbolic/reasoning/condition_gatherer.hpp>
#include <dimlit/symbolic/reasoning/sample.hpp>

// NOLINTBEGIN(misc-no-recursion): to the depth of a claim
namespace dimlit::detail {

/// All that reasons about single sums. Each part is given the earlier ones that it uses, and knows no later one.
struct reasoner {
  symbolic_fault fault;
  polynomials sums;
  claim_builder claims{fault, sums};
  assumptions known;
  prover proofs{fault, sums, known};
  simplifier forms{fault, sums, known, proofs};
  division_prover divisions{fault, sums, known, proofs, forms};
  condition_gatherer conditions{fault, sums, known, proofs, forms, divisions};

  /// A fifth of the cells are for facts and choices.
  constexpr reasoner(cell* cells, cell count) noexcept
      : sums{fault, cells + count / 5, count - count / 5}, known{fault, cells, count / 5} {}
};

/// Decides claims, and makes conditions of them. It is what understands `==`, `!=` and `or`.
class claim_logic {
  // It comes first, since clang cannot evaluate a template that is defined after its use.
  /// Solves each pair of opposite facts for a symbol, and tries `prove` on the sum without those symbols.
  [[nodiscard]] constexpr bool proves_by_equalities(sum_ref sum, const auto& prove) noexcept {
    const assumptions& known = work_.known;
    sum_ref zeros[max_conditions];
    std::size_t count = 0;
    for (std::size_t i = 0; i != known.fact_count; ++i) {
      for (std::size_t j = 0; j != i; ++j) {
        if (are_opposite(known.facts[i], known.facts[j])) zeros[count++] = known.facts[i];
      }
    }
    if (count == 0) return false;
    return work_.proofs.attempt([&] {
      sum_ref same = sum;
      for (std::size_t i = 0; i != count; ++i) {
        const lone_factor solved = work_.sums.find_lone(
            zeros[i], [](cell times, factor_ref factor) { return (times == 1 || times == -1) && factor.is_symbol(); });
        if (solved.times == 0 || mentions(solved.rest, solved.factor)) continue;
        const sum_ref value = work_.sums.scale(solved.rest, -solved.times);
        same = work_.forms.substituted(same, solved.factor, value);
        for (std::size_t j = i + 1; j != count; ++j) zeros[j] = work_.forms.substituted(zeros[j], solved.factor, value);
      }
      return !work_.fault && same != sum && prove(same);
    });
  }

 public:
  constexpr explicit claim_logic(reasoner& work) noexcept : work_(work) {}

  /// That a sum is at least 0, by every means.
  [[nodiscard]] constexpr bool proves(sum_ref sum) noexcept {
    return proves_as_it_is(sum) || proves_by_equalities(sum, [this](sum_ref same) { return proves_as_it_is(same); });
  }

  [[nodiscard]] constexpr bool proves_equal(sum_ref a, sum_ref b) noexcept {
    if (a == b) return true;
    if (sample{work_.known, 16}.tells_apart(a, b) || sample{work_.known, 0}.tells_apart(a, b)) return false;
    if (proves_equal_as_they_are(a, b)) return true;
    const auto is_zero = [this](sum_ref gap) { return proves_equal_as_they_are(gap, work_.sums.zero()); };
    return work_.known.fact_count > 1 &&
           work_.proofs.attempt([&] { return proves_by_equalities(work_.sums.subtract(a, b), is_zero); });
  }

  /// What is left of a claim, without the comparisons that are decided.
  [[nodiscard]] constexpr claim_ref simplified(claim_ref claim) noexcept {
    const claim_ref left = work_.claims.with_comparisons(claim, [this](claim_ref next) {
      return decided(work_.claims.compare(next.what, work_.forms.simplified(next.sum())));
    });
    return work_.known.has_choice(left) ? work_.claims.constant(true) : left;
  }

  /// Makes a claim a condition. False if it never holds.
  [[nodiscard]] constexpr bool require(claim_ref claim) noexcept {
    const cell start = work_.sums.mark();
    const bool is_possible = require_undecided(simplified(claim));
    work_.sums.release(start);
    return is_possible || work_.fault;
  }

  /// Simplifies the choices by all else that is known. Some may become facts or bounds.
  constexpr void restate_choices() noexcept {
    const cell start = work_.sums.mark();
    for (std::size_t i = 0; i != work_.known.choice_count; ++i) {
      work_.claims.keep(work_.sums.mark(), work_.known.choices[i]);
    }
    if (work_.fault) return;
    const items<claim_ref> stated{work_.sums.at(start).cells, work_.sums.at(work_.sums.mark()).cells};
    work_.known.clear_choices();
    for (const claim_ref choice : stated) {
      if (!require(choice)) work_.conditions.contradiction();
    }
    work_.sums.release(start);
  }

 private:
  [[nodiscard]] constexpr bool proves_as_it_is(sum_ref sum) noexcept {
    return work_.proofs.proves(sum) || work_.divisions.proves(sum);
  }

  [[nodiscard]] constexpr bool proves_equal_as_they_are(sum_ref a, sum_ref b) noexcept {
    return work_.proofs.proves_equal(a, b) || work_.divisions.proves_equal(a, b);
  }

  [[nodiscard]] constexpr claim_ref decided(claim_ref claim) noexcept {
    if (!claim.is_comparison()) return claim;
    const sum_ref sum = claim.sum();
    const bool is_order = claim.is(relation::at_least);
    if (is_order ? proves(sum) : proves_equal(sum, work_.sums.zero())) {
      return work_.claims.constant(!claim.is(relation::not_equal));
    }
    const bool differs =
        !is_order && (work_.known.has_choice({relation::not_equal, sum}) || proves(work_.sums.add(sum, -1)));
    if (!differs && !proves(work_.sums.add(work_.sums.scale(sum, -1), -1))) return claim;
    return work_.claims.constant(claim.is(relation::not_equal));
  }

  [[nodiscard]] constexpr bool require_undecided(claim_ref claim) noexcept {
    if (claim.is(relation::all)) {
      bool is_possible = true;
      for (const claim_ref part : claim.parts()) is_possible = is_possible && require_undecided(part);
      return is_possible;
    }
    if (claim.is_constant(false)) return false;
    if (claim.is(relation::at_least)) return work_.conditions.require(claim.sum());
    if (claim.is(relation::equal)) return require_zero(claim.sum());
    for (cell sign = -1; sign <= 1 && claim.is(relation::not_equal); sign += 2) {
      const sum_ref gap = work_.sums.scale(claim.sum(), sign);
      if (proves(gap)) return work_.conditions.require(work_.sums.add(gap, -1));
    }
    work_.known.insert_choice(claim);
    return true;
  }

  [[nodiscard]] constexpr bool require_zero(sum_ref sum) noexcept {
    polynomials& sums = work_.sums;
    work_.known.shows_equalities = true;
    // b*s == c*s is b == c, if s is positive.
    for (const factor_ref factor : sum.first_monomial().factors()) {
      const long_division split = sums.factor_out(sum, factor);
      if (split.rest.is(0) && !split.quotient.is_constant() && proves(sums.add(sums.of_factor(factor), -1))) {
        return require(work_.claims.compare(relation::equal, split.quotient));
      }
    }
    // h == 2*(h//2) is h % 2 == 0.
    for (const monomial_ref monomial : sum.monomials()) {
      if (!monomial.has_one_factor() || !is_quotient_by_number(monomial.first_factor())) continue;
      const cell sign = monomial.coefficient() < 0 ? -1 : 1;
      const sum_ref divisor = sums.constant(sign * monomial.coefficient());
      const sum_ref rounded = sums.of_factor(monomial.first_factor());
      const sum_ref whole = sums.combine(-sign, sum, divisor.constant(), rounded);
      if (work_.forms.quotient(whole, divisor) == rounded) return work_.conditions.require_multiple(whole, divisor);
    }
    return work_.conditions.require(sum) && work_.conditions.require(sums.scale(sum, -1));
  }

  reasoner& work_;
};

}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
