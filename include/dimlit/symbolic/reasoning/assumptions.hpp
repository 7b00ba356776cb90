#pragma once
#include <cstddef>
#include <dimlit/symbolic/expressions/fault.hpp>
#include <dimlit/symbolic/expressions/stored.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
struct value_range {
  cell least;
  cell most;
};

struct bounded_symbol {
  symbol_cells name;
  cell least;
  cell most;
  bool has_explicit_minimum;  ///< See `symbol_ref`, for this and the next.
  bool is_relied_on;
};

/// What is known of the symbols: the bounds of each, and facts and choices as a `stored_shape` has them. It only keeps
/// them.
class assumptions {
 public:
  constexpr assumptions(symbolic_fault& fault, cell* cells, cell capacity) noexcept
      : fault_(fault), fact_cells_(cells), capacity_(capacity) {}
  assumptions(const assumptions&) = delete;
  assumptions& operator=(const assumptions&) = delete;

  // The lists are kept in order.

  bounded_symbol symbols[max_symbols];
  std::size_t symbol_count = 0;
  sum_ref facts[max_conditions];
  std::size_t fact_count = 0;
  const cell* choices[max_conditions];
  std::size_t choice_count = 0;
  bool shows_equalities = false;

  /// Adds a symbol with these bounds, unless it is known already.
  constexpr bounded_symbol& declare(factor_ref symbol, cell least, cell most = unbounded) noexcept {
    std::size_t place = 0;
    for (; place != symbol_count; ++place) {
      const int order = compare_factors({symbols[place].name.at}, symbol);
      if (order == 0) return symbols[place];
      if (order > 0) break;
    }
    if (symbol_count == max_symbols) {
      fault_.report(errc::limit_exceeded, "there are too many symbols", max_symbols);
      return symbols[0];
    }
    for (std::size_t later = symbol_count++; later != place; --later) {
      const bounded_symbol& moved = symbols[later - 1];
      set(symbols[later], moved.name.factor(), moved.least, moved.most);
      symbols[later].has_explicit_minimum = moved.has_explicit_minimum;
      symbols[later].is_relied_on = moved.is_relied_on;
    }
    return set(symbols[place], symbol, least, most);
  }

  /// Adds a fact as it is. False if it is there already.
  constexpr bool insert_fact(sum_ref sum) noexcept {
    std::size_t place = 0;
    while (place != fact_count && sum_precedes(facts[place], sum)) ++place;
    if (place != fact_count && facts[place] == sum) return false;
    if (has_room(sum.size())) {
      for (std::size_t later = fact_count++; later != place; --later) facts[later] = facts[later - 1];
      facts[place] = {fact_cells_ + fact_cells_used_};
      fact_cells_used_ = copy_item(fact_cells_ + fact_cells_used_, sum.cells) - fact_cells_;
    }
    return true;
  }

  /// The same for a choice. These fill the cells from the other end.
  constexpr bool insert_choice(claim_ref claim) noexcept {
    std::size_t place = 0;
    while (place != choice_count && claim_precedes(choices[place], claim)) ++place;
    if (place != choice_count && claim == choices[place]) return false;
    if (has_room(claim.size())) {
      for (std::size_t later = choice_count++; later != place; --later) choices[later] = choices[later - 1];
      choice_cells_used_ += claim.size();
      choices[place] = fact_cells_ + capacity_ - choice_cells_used_;
      copy_claim(fact_cells_ + capacity_ - choice_cells_used_, claim);
    }
    return true;
  }

  [[nodiscard]] constexpr bool has_choice(claim_ref claim) const noexcept {
    for (std::size_t i = 0; i != choice_count; ++i) {
      if (claim == choices[i]) return true;
    }
    return false;
  }

  [[nodiscard]] constexpr bool constrains(factor_ref symbol) const noexcept {
    bool found = false;
    for (std::size_t i = 0; i != fact_count && !found; ++i) found = mentions(facts[i], symbol);
    for (std::size_t i = 0; i != choice_count && !found; ++i) found = mentions(claim_ref{choices[i]}, symbol);
    return found;
  }

  constexpr void clear_choices() noexcept {
    choice_count = 0;
    choice_cells_used_ = 0;
  }

  constexpr void erase_fact(std::size_t place) noexcept {
    for (--fact_count; place != fact_count; ++place) facts[place] = facts[place + 1];
  }

  constexpr void clear_facts() noexcept {
    fact_count = 0;
    fact_cells_used_ = 0;
  }

  /// Bounds that take each factor by itself.
  [[nodiscard]] constexpr value_range range_of(sum_ref sum) const noexcept {
    const cell constant = sum.constant();
    if (sum.is_constant()) return {constant, constant};
    value_range added{larger(constant, 0), larger(constant, 0)};
    value_range taken{added.least - constant, added.least - constant};
    for (const monomial_ref monomial : sum.monomials()) {
      const cell times = monomial.coefficient();
      cell least = times < 0 ? -times : times;
      cell most = least;
      for (const factor_ref factor : monomial.factors()) {
        const value_range next = range_of(factor);
        if (!checked_multiply(least, next.least, least)) least = unbounded;
        if (!checked_multiply(most, next.most, most)) most = unbounded;
      }
      value_range& side = times < 0 ? taken : added;
      if (!checked_add(side.least, least, side.least)) side.least = unbounded;
      if (!checked_add(side.most, most, side.most)) side.most = unbounded;
    }
    return {taken.most == unbounded ? -unbounded : added.least - taken.most,
            added.most == unbounded ? unbounded : added.most - taken.least};
  }

  [[nodiscard]] constexpr value_range range_of(factor_ref factor) const noexcept {
    if (factor.is_symbol()) {
      for (std::size_t i = 0; i != symbol_count; ++i) {
        if (same_item(factor.cells, symbols[i].name.at)) return {symbols[i].least, symbols[i].most};
      }
      return {0, unbounded};
    }
    value_range a = range_of(*factor.operands());
    a = {larger(a.least, 0), larger(a.most, 0)};
    for (const sum_ref next : factor.later_operands()) {
      const value_range b = range_of(next);
      if (factor.is(factor_op::min)) {
        a = {smaller(a.least, b.least), smaller(a.most, b.most)};
      } else if (factor.is(factor_op::max)) {
        a = {larger(a.least, b.least), larger(a.most, b.most)};
      } else if (factor.is(factor_op::remainder)) {
        a = {0, b.most == unbounded ? a.most : smaller(a.most, larger(b.most, 1) - 1)};
      } else {
        a = {b.most == unbounded ? 0 : a.least / larger(b.most, 1),
             a.most == unbounded ? unbounded : a.most / larger(b.least, 1)};
      }
    }
    return a;
  }

 private:
  [[nodiscard]] constexpr bool has_room(cell size) noexcept {
    if (fact_count + choice_count == max_conditions) {
      fault_.report(errc::limit_exceeded, "there are too many conditions", max_conditions);
      return false;
    }
    if (size <= capacity_ - fact_cells_used_ - choice_cells_used_) return true;
    fault_.ran_out_of_cells = true;
    fault_.report(errc::limit_exceeded, "the conditions take too many bytes", capacity_ * 8);
    return false;
  }

  /// Only the cells in use, since a constant expression may not read the others.
  static constexpr bounded_symbol& set(bounded_symbol& to, factor_ref symbol, cell least, cell most) noexcept {
    copy_item(to.name.at, symbol.cells);
    to.least = least;
    to.most = most;
    to.has_explicit_minimum = false;
    to.is_relied_on = false;
    return to;
  }

  symbolic_fault& fault_;
  cell* fact_cells_;
  cell capacity_;
  cell fact_cells_used_ = 0;
  cell choice_cells_used_ = 0;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
