#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/extent.hpp>
#include <dimlit/symbolic/expressions/polynomials.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
inline constexpr cell unbounded = INT64_MAX;

struct value_range {
  cell least;
  cell most;
};

struct bounded_symbol {
  symbol_cells name;
  cell least;
  cell most;
  bool has_explicit_minimum;  ///< It could be 0 until a rule ruled that out, so even a `least` of 1 is a condition.
};

/// What is known of the symbols: the bounds of each, and facts, which are sums that are at least 0.
class assumptions : public polynomials {
 public:
  /// Adds a symbol with these bounds, unless it is known already. Symbols are kept in order.
  constexpr bounded_symbol& declare(const cell* symbol, cell least, cell most = unbounded) noexcept {
    std::size_t place = 0;
    for (; place != symbol_count_; ++place) {
      const int order = compare_factors(symbols_[place].name.at, symbol);
      if (order == 0) return symbols_[place];
      if (order > 0) break;
    }
    if (symbol_count_ == max_symbols) {
      fail(errc::limit_exceeded, "there are too many symbols", max_symbols);
      return symbols_[0];
    }
    for (std::size_t later = symbol_count_++; later != place; --later) {
      const bounded_symbol& moved = symbols_[later - 1];
      set(symbols_[later], moved.name.at, moved.least, moved.most).has_explicit_minimum = moved.has_explicit_minimum;
    }
    return set(symbols_[place], symbol, least, most);
  }

  /// Bounds that take each factor by itself.
  [[nodiscard]] constexpr value_range range_of(const cell* sum) const noexcept {
    value_range added{larger(sum[1], 0), larger(sum[1], 0)};
    value_range taken{larger(-sum[1], 0), larger(-sum[1], 0)};
    for (const cell* term = sum + header; term != sum + *sum; term += *term) {
      cell least = term[1] < 0 ? -term[1] : term[1];
      cell most = least;
      for (const cell* factor = term + header; factor != term + *term; factor += *factor) {
        const value_range next = range_of_factor(factor);
        if (!checked_multiply(least, next.least, least)) least = unbounded;
        if (!checked_multiply(most, next.most, most)) most = unbounded;
      }
      value_range& side = term[1] < 0 ? taken : added;
      if (!checked_add(side.least, least, side.least)) side.least = unbounded;
      if (!checked_add(side.most, most, side.most)) side.most = unbounded;
    }
    return {taken.most == unbounded ? -unbounded : added.least - taken.most,
            added.most == unbounded ? unbounded : added.most - taken.least};
  }

  [[nodiscard]] constexpr value_range range_of_factor(const cell* factor) const noexcept {
    if (is_symbol(factor)) {
      for (std::size_t i = 0; i != symbol_count_; ++i) {
        if (same_item(factor, symbols_[i].name.at)) return {symbols_[i].least, symbols_[i].most};
      }
      return {0, unbounded};
    }
    value_range a = range_of(factor + header);
    a = {larger(a.least, 0), larger(a.most, 0)};
    for (const cell* next = divisor_of(factor); next != factor + *factor; next += *next) {
      const value_range b = range_of(next);
      if (factor[1] == min_of) {
        a = {smaller(a.least, b.least), smaller(a.most, b.most)};
      } else if (factor[1] == max_of) {
        a = {larger(a.least, b.least), larger(a.most, b.most)};
      } else if (factor[1] == remainder_of) {
        a = {0, b.most == unbounded ? a.most : smaller(a.most, larger(b.most, 1) - 1)};
      } else {
        a = {b.most == unbounded ? 0 : a.least / larger(b.most, 1),
             a.most == unbounded ? unbounded : a.most / larger(b.least, 1)};
      }
    }
    return a;
  }

 protected:
  /// Adds a fact as it is, in order. False if it is there already.
  constexpr bool insert_fact(const cell* sum) noexcept {
    std::size_t place = 0;
    while (place != fact_count_ && sum_precedes(facts_[place], sum)) ++place;
    if (place != fact_count_ && same_item(facts_[place], sum)) return false;
    if (fact_count_ == max_conditions) {
      fail(errc::limit_exceeded, "there are too many conditions", max_conditions);
    } else if (*sum > max_stored_cells - fact_cells_used_) {
      fail(errc::limit_exceeded, "the conditions take too many bytes", max_stored_cells * 8);
    } else {
      for (std::size_t later = fact_count_++; later != place; --later) facts_[later] = facts_[later - 1];
      facts_[place] = fact_cells_ + fact_cells_used_;
      fact_cells_used_ = copy_item(fact_cells_ + fact_cells_used_, sum) - fact_cells_;
    }
    return true;
  }

  constexpr void clear_facts() noexcept {
    fact_count_ = 0;
    fact_cells_used_ = 0;
  }

  bounded_symbol symbols_[max_symbols];
  std::size_t symbol_count_ = 0;
  const cell* facts_[max_conditions];
  std::size_t fact_count_ = 0;

 private:
  /// Only the cells in use, since a constant expression may not read the others.
  static constexpr bounded_symbol& set(bounded_symbol& to, const cell* symbol, cell least, cell most) noexcept {
    copy_item(to.name.at, symbol);
    to.least = least;
    to.most = most;
    to.has_explicit_minimum = false;
    return to;
  }

  cell fact_cells_[max_stored_cells];
  cell fact_cells_used_ = 0;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
