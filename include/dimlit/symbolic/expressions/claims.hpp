#pragma once

#include <cstdint>
#include <dimlit/symbolic/expressions/sums.hpp>

// A claim compares a sum with 0, or joins other claims. In cells it is: size, a `relation`, the sum or the claims.
// NOLINTBEGIN(misc-no-recursion): to the depth that `max_stored_cells` leaves room for
namespace dimlit::detail {

/// `all` of no claims is true, and `any` of none is false.
enum class relation : std::uint8_t { all, any, at_least, equal, not_equal };

/// It points only to its parts, so any sum can be read as a comparison.
struct claim_ref {
  relation what;
  const cell* first;
  const cell* last;

  claim_ref() = default;
  constexpr claim_ref(const cell* item) noexcept
      : what(static_cast<relation>(item[1])), first(item + header), last(item + *item) {}
  constexpr claim_ref(relation how, sum_ref sum) noexcept : what(how), first(sum.cells), last(sum.cells + sum.size()) {}

  [[nodiscard]] constexpr cell size() const noexcept { return header + (last - first); }
  [[nodiscard]] constexpr bool is(relation wanted) const noexcept {
    return static_cast<cell>(what) == static_cast<cell>(wanted);
  }
  [[nodiscard]] constexpr bool is_constant(bool value) const noexcept {
    return first == last && is(relation::all) == value;
  }
  [[nodiscard]] constexpr bool is_comparison() const noexcept { return !is(relation::all) && !is(relation::any); }
  [[nodiscard]] constexpr sum_ref sum() const noexcept { return {first}; }
  [[nodiscard]] constexpr items<claim_ref> parts() const noexcept { return {first, last}; }

  [[nodiscard]] constexpr bool operator==(const claim_ref& other) const noexcept {
    bool is_same = is(other.what) && size() == other.size();
    for (cell i = 0; is_same && i != last - first; ++i) is_same = first[i] == other.first[i];
    return is_same;
  }
};

/// Returns the end of the copy.
constexpr cell* copy_claim(cell* to, claim_ref claim) noexcept {
  *to++ = claim.size();
  *to++ = static_cast<cell>(claim.what);
  for (const cell* from = claim.first; from != claim.last; ++from) *to++ = *from;
  return to;
}

/// Comparisons come first, in the order of their sums.
[[nodiscard]] constexpr bool claim_precedes(claim_ref a, claim_ref b) noexcept {
  if (a.is_comparison() != b.is_comparison()) return a.is_comparison();
  if (a.is_comparison() && a.sum() != b.sum()) return sum_precedes(a.sum(), b.sum());
  if (a.is_comparison() || !a.is(b.what)) return static_cast<cell>(a.what) < static_cast<cell>(b.what);
  items<claim_ref> others = b.parts();
  for (const claim_ref mine : a.parts()) {
    if (others.first == others.last) return false;
    if (mine != *others) return claim_precedes(mine, *others);
    ++others;
  }
  return others.first != others.last;
}

/// Whether `test` holds for any comparison, at any depth.
[[nodiscard]] constexpr bool any_comparison(claim_ref claim, const auto& test) noexcept {
  if (claim.is_comparison()) return test(claim);
  for (const claim_ref part : claim.parts()) {
    if (any_comparison(part, test)) return true;
  }
  return false;
}

[[nodiscard]] constexpr bool any_factor(claim_ref claim, const auto& test) noexcept {
  return any_comparison(claim, [&](claim_ref next) { return any_factor(next.sum(), test); });
}

[[nodiscard]] constexpr bool mentions(claim_ref claim, factor_ref wanted) noexcept {
  return any_comparison(claim, [wanted](claim_ref next) { return mentions(next.sum(), wanted); });
}

/// For sums or claims.
template <class Item>
[[nodiscard]] constexpr bool mentions(items<Item> all, factor_ref wanted) noexcept {
  for (const Item next : all) {
    if (mentions(next, wanted)) return true;
  }
  return false;
}

/// Whether one sum is the other's negative, so that as facts they make it 0.
[[nodiscard]] constexpr bool are_opposite(sum_ref a, sum_ref b) noexcept {
  if (a.size() != b.size() || a.constant() != -b.constant()) return false;
  items<monomial_ref> others = b.monomials();
  for (const monomial_ref mine : a.monomials()) {
    if (mine.coefficient() != -(*others).coefficient() || compare_monomials(mine, *others) != 0) return false;
    ++others;
  }
  return true;
}

}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
