#pragma once

#include <cstddef>
#include <dimlit/symbolic/expressions/claims.hpp>
#include <dimlit/symbolic/expressions/polynomials.hpp>

// NOLINTBEGIN(misc-no-recursion): to the depth of a claim
namespace dimlit::detail {

/// Makes claims on the stack of sums, in one form each. It knows nothing of the symbols.
class claim_builder {
 public:
  constexpr claim_builder(symbolic_fault& fault, polynomials& sums) noexcept : fault_(fault), sums_(sums) {}

  [[nodiscard]] constexpr claim_ref constant(bool value) const noexcept {
    claim_ref claim = sums_.zero().cells;
    claim.what = value ? relation::all : relation::any;
    return claim;
  }

  /// Drops all that came after `place`, but for one claim.
  constexpr claim_ref keep(cell place, claim_ref claim) noexcept { return sums_.keep(place, {pushed(claim)}).cells; }

  /// Compares a sum with 0.
  [[nodiscard]] constexpr claim_ref compare(relation how, sum_ref sum) noexcept {
    const claim_ref given{how, sum};
    const bool is_equal = given.is(relation::equal);
    if (sum.is_constant()) return constant(given.is(relation::at_least) ? sum.constant() >= 0 : sum.is(0) == is_equal);
    const cell shared = common_divisor(sum);
    if (given.is(relation::at_least)) return {how, sums_.shrink(sum, shared)};
    if (sum.constant() % shared != 0) return constant(!is_equal);
    sum = sums_.shrink(sum.first_coefficient() < 0 ? sums_.scale(sum, -1) : sum, shared);
    if (!sum.is_bare_factor() || !sum.first_factor().is(factor_op::remainder)) return {how, sum};
    return {relation::at_least, is_equal ? sums_.scale(sum, -1) : sums_.add(sum, -1)};
  }

  /// `how` is `all` or `any`.
  [[nodiscard]] constexpr claim_ref join(relation how, claim_ref a, claim_ref b) noexcept {
    sorted_claims all;
    for (const claim_ref side : {a, b}) {
      if (side.is(how)) {
        for (const claim_ref part : side.parts()) insert(all, part);
      } else if (side.first == side.last) {
        return side;
      } else {
        insert(all, side);
      }
    }
    if (all.count == 1) return all.at[0];
    const cell start = sums_.mark();
    static_cast<void>(sums_.constant(static_cast<cell>(how)));
    for (std::size_t i = 0; i != all.count; ++i) pushed(all.at[i]);
    return sums_.enclose(start);
  }

  /// The claim with `replace(comparison)` in place of each. If it `flips`, `all` and `any` trade places.
  [[nodiscard]] constexpr claim_ref with_comparisons(claim_ref claim, const auto& replace,
                                                     bool flips = false) noexcept {
    if (claim.is_comparison()) return replace(claim);
    const cell start = sums_.mark();
    claim_ref total = constant(claim.is(relation::all) != flips);
    const relation how = total.what;
    for (const claim_ref part : claim.parts()) {
      total = keep(start, join(how, total, with_comparisons(part, replace, flips)));
    }
    return total;
  }

  [[nodiscard]] constexpr claim_ref with_sums(claim_ref claim, const auto& replace) noexcept {
    return with_comparisons(claim, [&](claim_ref next) { return compare(next.what, replace(next.sum())); });
  }

  [[nodiscard]] constexpr claim_ref negated(claim_ref claim) noexcept {
    const auto opposite = [this](claim_ref next) {
      if (next.is(relation::at_least)) return compare(next.what, sums_.combine(-1, next.sum(), -1, sums_.constant(1)));
      return compare(next.is(relation::equal) ? relation::not_equal : relation::equal, next.sum());
    };
    return with_comparisons(claim, opposite, true);
  }

 private:
  struct sorted_claims {
    claim_ref at[max_conditions];
    std::size_t count = 0;
  };

  constexpr void insert(sorted_claims& all, claim_ref next) noexcept {
    std::size_t place = 0;
    while (place != all.count && claim_precedes(all.at[place], next)) ++place;
    if (place != all.count && all.at[place] == next) return;
    if (all.count == max_conditions) {
      return fault_.report(errc::limit_exceeded, "one 'and' or 'or' joins too many conditions", max_conditions);
    }
    for (std::size_t later = all.count++; later != place; --later) all.at[later] = all.at[later - 1];
    all.at[place] = next;
  }

  /// Copies a claim to the top of the stack.
  constexpr const cell* pushed(claim_ref claim) noexcept {
    const cell start = sums_.mark();
    static_cast<void>(sums_.constant(static_cast<cell>(claim.what)));
    for (const sum_ref item : items<sum_ref>{claim.first, claim.last}) sums_.keep(sums_.mark(), item);
    return sums_.enclose(start);
  }

  symbolic_fault& fault_;
  polynomials& sums_;
};

}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
