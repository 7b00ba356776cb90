#pragma once

#include <cstddef>
#include <dimlit/symbolic/reasoning/workspace.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {

/// Finds the most that a sum can be. It puts each symbol at the end of its range toward which the sum rises, and asks
/// the prover about what is left, unless that has few values to try. It spends the workspace, whose bounds it narrows.
class bound_finder {
 public:
  constexpr explicit bound_finder(workspace& work) noexcept : work_(work) {}

  /// `unbounded` if none is found.
  [[nodiscard]] constexpr cell highest(sum_ref sum) noexcept {
    assumptions& known = work_.known;
    for (std::size_t i = 0; i != known.symbol_count; ++i) {
      if (known.constrains(known.symbols[i].name.factor())) narrow(known.symbols[i]);
    }
    value_range ranges[max_symbols];
    for (std::size_t i = 0; i != known.symbol_count; ++i) ranges[i] = {known.symbols[i].least, known.symbols[i].most};
    cell found = known.range_of(sum).most;
    // At a corner of the ranges the facts may be false.
    work_.proofs.without_facts([&] {
      return !leans_on_facts(sum) && work_.proofs.attempt([&] {
        const sum_ref left = at_best_corner(sum);
        if (!work_.fault)
          found =
              smaller(found, has_few_values(left) ? by_trying(left) : least_proved(left, known.range_of(left).most));
        return true;
      });
    });
    for (std::size_t i = 0; i != known.symbol_count; ++i) {
      known.symbols[i].least = ranges[i].least;
      known.symbols[i].most = ranges[i].most;
    }
    return known.fact_count == 0 ? found : least_proved(sum, found);
  }

 private:
  /// How far a search goes where it has no end to start from.
  static constexpr cell farthest = cell{1} << 40;
  static constexpr int max_steps_inward = 1024;
  static constexpr cell max_tried = 256;

  /// The ways in which a sum can move as a symbol rises, as bits.
  static constexpr int rises = 1;
  static constexpr int falls = 2;

  [[nodiscard]] static constexpr int reversed(int ways) noexcept { return (ways & rises) << 1 | (ways & falls) >> 1; }

  /// By its form alone, given that no factor is negative.
  [[nodiscard]] static constexpr int ways_of(sum_ref sum, factor_ref symbol) noexcept {
    int ways = 0;
    for (const monomial_ref monomial : sum.monomials()) {
      for (const factor_ref factor : monomial.factors()) {
        const int own = ways_of(factor, symbol);
        ways |= monomial.coefficient() > 0 ? own : reversed(own);
      }
    }
    return ways;
  }

  [[nodiscard]] static constexpr int ways_of(factor_ref factor, factor_ref symbol) noexcept {
    if (factor.is_symbol()) return factor == symbol ? rises : 0;
    if (factor.is(factor_op::quotient)) {
      return ways_of(factor.dividend(), symbol) | reversed(ways_of(factor.divisor(), symbol));
    }
    int ways = 0;
    for (const sum_ref operand : factor.operands()) ways |= ways_of(operand, symbol);
    return factor.is_extreme() || ways == 0 ? ways : rises | falls;
  }

  /// The same, by proof if the form does not show it.
  [[nodiscard]] constexpr int proved_ways(sum_ref sum, bounded_symbol& symbol) noexcept {
    const factor_ref name = symbol.name.factor();
    int ways = ways_of(sum, name);
    if (ways != (rises | falls)) return ways;
    static_cast<void>(work_.proofs.attempt([&] {
      const sum_ref plain = work_.divisions.without_remainders(sum);
      if (work_.fault) return false;
      if (const int by_form = ways_of(plain, name); by_form != ways) return (ways = by_form) != 0;
      const cell most = std::exchange(symbol.most, symbol.most == unbounded ? unbounded : symbol.most - 1);
      const sum_ref step =
          work_.sums.subtract(work_.forms.substituted(plain, name, linear_sum{1, name, 1}.sum()), plain);
      const sum_ref drop = work_.sums.scale(step, -1);
      if (!work_.fault) ways = work_.logic.proves(step) ? rises : work_.logic.proves(drop) ? falls : ways;
      symbol.most = most;
      return true;
    }));
    return ways;
  }

  [[nodiscard]] constexpr sum_ref at_best_corner(sum_ref sum) noexcept {
    const cell start = work_.sums.mark();
    for (bool has_moved = true; has_moved && !work_.fault;) {
      has_moved = false;
      for (std::size_t i = 0; i != work_.known.symbol_count && !work_.fault; ++i) {
        bounded_symbol& symbol = work_.known.symbols[i];
        if (!mentions(sum, symbol.name.factor())) continue;
        const int ways = symbol.least == symbol.most ? 0 : proved_ways(sum, symbol);
        if (ways == (rises | falls) || (ways == rises && symbol.most == unbounded)) continue;
        symbol.least = symbol.most = ways == rises ? symbol.most : symbol.least;
        sum = work_.sums.keep(start, work_.forms.rebuilt(sum));
        has_moved = true;
      }
    }
    return sum;
  }

  [[nodiscard]] constexpr bool has_few_values(sum_ref sum) const noexcept {
    cell count = 1;
    for (std::size_t i = 0; i != work_.known.symbol_count && count <= max_tried; ++i) {
      const bounded_symbol& next = work_.known.symbols[i];
      if (mentions(sum, next.name.factor())) count *= smaller(next.most - next.least, max_tried) + 1;
    }
    return count <= max_tried;
  }

  /// With every value of the symbols from this one on.
  [[nodiscard]] constexpr cell by_trying(sum_ref sum, std::size_t place = 0) noexcept {
    if (work_.fault || sum.is_constant()) return work_.fault ? unbounded : sum.constant();
    while (!mentions(sum, work_.known.symbols[place].name.factor())) ++place;
    bounded_symbol& symbol = work_.known.symbols[place];
    const value_range range{symbol.least, symbol.most};
    const cell start = work_.sums.mark();
    cell found = -unbounded;
    for (cell step = 0; step <= range.most - range.least; ++step) {
      symbol.least = symbol.most = range.least + step;
      found = larger(found, by_trying(work_.forms.rebuilt(sum), place + 1));
      work_.sums.release(start);
    }
    symbol.least = range.least;
    symbol.most = range.most;
    return found;
  }

  /// Whether a divisor is positive only by the facts.
  [[nodiscard]] constexpr bool leans_on_facts(sum_ref sum) noexcept {
    return any_factor(sum, [this](factor_ref factor) {
      return factor.is_division() &&
             !work_.proofs.attempt([&] { return work_.logic.proves(work_.sums.add(factor.divisor(), -1)); });
    });
  }

  /// The least number that the sum is proved not to pass, given that it does not pass `high`.
  [[nodiscard]] constexpr cell least_proved(sum_ref sum, cell high) noexcept {
    const auto is_bound = [&](cell bound) {
      return work_.proofs.attempt(
          [&] { return work_.logic.proves(work_.sums.subtract(work_.sums.constant(bound), sum)); });
    };
    if (sum.is_constant()) return sum.constant();
    const cell below = high == unbounded ? farthest : high - 1;
    if (high <= -farthest || !is_bound(below)) return high;
    high = below;
    for (cell low = larger(work_.known.range_of(sum).least, -farthest); low < high;) {
      const cell tried = larger(floor_divide(low, 2) + floor_divide(high, 2), low);
      is_bound(tried) ? high = tried : low = tried + 1;
    }
    return high;
  }

  /// By the facts, and then by stepping inward to a value that meets the conditions on this symbol alone.
  constexpr void narrow(bounded_symbol& symbol) noexcept {
    const factor_ref name = symbol.name.factor();
    cell most = least_proved(linear_sum{1, name, 0}.sum(), symbol.most);
    cell least = -least_proved(linear_sum{-1, name, 0}.sum(), -symbol.least);
    for (int step = 0; step != max_steps_inward && least < most && is_ruled_out(symbol, least); ++step) ++least;
    for (int step = 0; step != max_steps_inward && least < most && most != unbounded && is_ruled_out(symbol, most);
         ++step)
      --most;
    symbol.least = smaller(least, most);
    symbol.most = most;
  }

  [[nodiscard]] constexpr bool is_ruled_out(bounded_symbol& symbol, cell value) noexcept {
    const auto is_other = [&](factor_ref factor) { return factor.is_symbol() && factor != symbol.name.factor(); };
    const auto is_false = [&](claim_ref claim) {
      return !any_factor(claim, is_other) && work_.proofs.attempt([&] {
        return work_.claims.with_sums(claim, [&](sum_ref sum) { return work_.forms.rebuilt(sum); }).is_constant(false);
      });
    };
    symbol.least = symbol.most = value;
    return work_.proofs.without_facts([&] {
      const assumptions& known = work_.known;
      bool found = false;
      for (std::size_t i = 0; i != known.fact_count; ++i)
        found = found || is_false({relation::at_least, known.facts[i]});
      for (std::size_t i = 0; i != known.choice_count; ++i) found = found || is_false(known.choices[i]);
      return found;
    });
  }

  workspace& work_;
};

}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
