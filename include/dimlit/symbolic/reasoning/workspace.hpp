#pragma once
#include <cstddef>
#include <dimlit/symbolic/expressions/stored.hpp>
#include <dimlit/symbolic/reasoning/simplifier.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
/// Where one call works on expressions. It gathers the conditions of the operands and those that the call adds.
class workspace : public simplifier {
 public:
  constexpr workspace() noexcept {}  // NOLINT(modernize-use-equals-default): `{}` must not zero the storage

  constexpr void assume(const stored_shape& operand) noexcept {
    const bool is_first = symbol_count_ == 0;
    operand.for_each_symbol([this](const cell* symbol, cell least, cell most) {
      bounded_symbol& known = declare(symbol, least, most);
      known.has_explicit_minimum = known.has_explicit_minimum || stored_shape::has_explicit_minimum(symbol);
      if (!narrow(known, least, most)) contradiction();
    });
    operand.for_each_fact([this](const cell* fact) { insert_fact(fact); });
    is_settled_ = is_settled_ && is_first;
  }

  /// Makes it a condition that a sum is at least 0. False if it never is.
  [[nodiscard]] constexpr bool require(const cell* sum) noexcept {
    if (proves(sum) || fault) return true;
    if (is_constant(sum) || proves_negative(sum)) return false;
    const cell start = mark();
    const bool is_possible = add_condition(shrink(sum, common_divisor(sum)));
    release(start);
    return is_possible;
  }

  /// The same, that a positive `b` divides `a`.
  [[nodiscard]] constexpr bool require_multiple(const cell* a, const cell* b) noexcept {
    return require(scale(remainder(a, b), -1));
  }

  /// A divisor that is not known to be negative must be positive, which may become a condition.
  [[nodiscard]] constexpr bool is_negative_divisor(const cell* b) noexcept {
    if (proves_negative(b)) return true;
    if (!require(add(b, -1))) fail(errc::invalid_argument, "an expression divides by 0");
    return false;
  }

  [[nodiscard]] constexpr const cell* floor_quotient(const cell* a, const cell* b) noexcept {
    return is_negative_divisor(b) ? quotient(scale(a, -1), scale(b, -1)) : quotient(a, b);
  }

  /// Python's, which has the sign of the divisor.
  [[nodiscard]] constexpr const cell* floor_remainder(const cell* a, const cell* b) noexcept {
    return is_negative_divisor(b) ? scale(remainder(scale(a, -1), scale(b, -1)), -1) : remainder(a, b);
  }

  /// Starts again, with the symbols of a sum at least 0. It does nothing, and is false, if there are no facts.
  constexpr bool forget_unless_only_bounds(const cell* from_zero) noexcept {
    if (fact_count_ == 0) return false;
    clear_facts();
    symbol_count_ = 0;
    for (const cell* term = from_zero + header; term != from_zero + *from_zero; term += *term)
      declare(term + header, 0);
    return true;
  }

  /// Raises the least value of each symbol to 1, but for those in the sum `exempt`. Those in `raised` are marked so.
  constexpr void apply_usual_bounds(const cell* exempt, const cell* raised) noexcept {
    for (std::size_t i = 0; i != symbol_count_; ++i) {
      if (!mentions(exempt, symbols_[i].name.at) && !narrow(symbols_[i], 1, unbounded)) contradiction();
      symbols_[i].has_explicit_minimum = mentions(raised, symbols_[i].name.at);
    }
    is_settled_ = false;
    settle();
  }

  /// Completes a `stored_shape` whose extents are written. `sums` has one for each `dynamic` among them.
  /// It returns the number of cells.
  constexpr cell store(cell* cells, std::size_t rank, const cell** sums, bool are_extents) noexcept {
    std::size_t dynamic_count = 0;
    for (std::size_t axis = 0; axis != rank; ++axis) dynamic_count += cells[axis] == dynamic ? 1 : 0;
    for (int round = 0; round != 4 && (round == 0 || !is_settled_); ++round) {
      settle();
      for (std::size_t i = 0; i != dynamic_count; ++i) restate(sums[i], are_extents);
    }
    stored_writer out{cells, rank};
    std::size_t count = 0;
    for (std::size_t axis = 0, next = 0; axis != rank; ++axis) {
      if (cells[axis] != dynamic) continue;
      const cell* const sum = sums[next++];
      is_constant(sum) ? void(cells[axis] = sum[1]) : out.put(sums[count++] = sum);
    }
    out.put_list([&] {
      for (std::size_t i = 0; i != symbol_count_; ++i) {
        const bounded_symbol& next = symbols_[i];
        bool is_needed = next.least > 1 || next.has_explicit_minimum || next.most != unbounded;
        for (std::size_t j = 0; j != count && !is_needed; ++j) is_needed = mentions(sums[j], next.name.at);
        for (std::size_t j = 0; j != fact_count_ && !is_needed; ++j) is_needed = mentions(facts_[j], next.name.at);
        if (is_needed) out.put_symbol(next.name.at, next.least, next.most, next.has_explicit_minimum);
      }
    });
    out.put_list([&] {
      for (std::size_t i = 0; i != fact_count_; ++i) out.put(facts_[i]);
    });
    if (out.size() > max_stored_cells) {
      fail(errc::limit_exceeded, "the expressions and conditions take too many bytes", max_stored_cells * 8);
    }
    return out.size();
  }

 private:
  constexpr void contradiction() noexcept { fail(errc::invalid_argument, "no sizes meet all the conditions"); }

  /// Simplifies a sum, and asks of it what reading its text would, so that the text reads back the same.
  constexpr void restate(const cell*& sum, bool is_extent) noexcept {
    sum = simplified(sum);
    if (is_extent && !require(sum)) contradiction();
    require_divisors(sum);
  }

  constexpr void require_divisors(const cell* sum) noexcept {
    const cell start = mark();
    const bool divides_by_zero = any_factor(sum, [this](const cell* factor) {
      return !is_symbol(factor) && !is_extreme(factor) && !is_constant(divisor_of(factor)) &&
             !require(add(divisor_of(factor), -1));
    });
    if (divides_by_zero) contradiction();
    release(start);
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
  [[nodiscard]] constexpr bool add_condition(const cell* sum) noexcept {
    if (fault) return true;
    if (has_one_factor(sum) && is_symbol(first_factor(sum))) {
      bounded_symbol& symbol = declare(first_factor(sum), 0);
      symbol.has_explicit_minimum = symbol.has_explicit_minimum || (symbol.least == 0 && first_coefficient(sum) > 0);
      return first_coefficient(sum) > 0 ? narrow(symbol, -sum[1], unbounded) : narrow(symbol, 0, sum[1]);
    }
    if (has_one_part(sum) && !has_one_factor(sum) && sum[1] == (first_coefficient(sum) > 0 ? -1 : 0)) {
      // A product is positive if each factor is, and is 0 only by a factor that can be.
      for (const cell* factor = first_factor(sum); factor != sum + *sum; factor += *factor) {
        const cell* const is_positive = add(of_factor(factor), -1);
        if (sum[1] != 0 && !require(is_positive)) return false;
        if (sum[1] == 0 && proves(is_positive)) return require(factor_out(sum, factor).quotient);
      }
      if (sum[1] != 0) return true;
    }
    if (states_multiple(sum)) {
      // If m divides x, then b divides x//m only if m*b divides x.
      const cell* const a = dividend_of(first_factor(sum));
      const cell* const inner = is_bare_factor(a) ? first_factor(a) : first_factor(sum);
      if (inner[1] == quotient_of && proves_multiple(dividend_of(inner), divisor_of(inner))) {
        return require_multiple(dividend_of(inner), multiply(divisor_of(inner), divisor_of(first_factor(sum))));
      }
    }
    // a//b + c >= 0 is a + b*c >= 0, and c - a//b >= 0 is b*c + b - 1 - a >= 0.
    const lone_factor rounded = find_lone(sum, [](cell times, const cell* factor) {
      return (times == 1 || times == -1) && is_quotient_by_number(factor);
    });
    if (rounded.times != 0) {
      const cell b = divisor_of(rounded.factor)[1];
      return require(
          add(combine(rounded.times, dividend_of(rounded.factor), b, rounded.rest), rounded.times < 0 ? b - 1 : 0));
    }
    const lone_factor choice = find_lone(sum, [](cell /*times*/, const cell* factor) { return is_extreme(factor); });
    if (choice.times != 0) return add_alternatives(sum, choice);
    add_fact(sum);
    return true;
  }

  /// A sum with a `min` or `max` is at least 0 if it is so with every operand, or with any.
  [[nodiscard]] constexpr bool add_alternatives(const cell* sum, const lone_factor& choice) noexcept {
    const bool needs_all = (choice.factor[1] == min_of) == (choice.times > 0);
    const cell* possible = zero();
    int count = 0;
    for (const cell* next = choice.factor + header; next != choice.factor + *choice.factor; next += *next) {
      const cell* const with_next = combine(choice.times, next, 1, choice.rest);
      if (needs_all && !require(with_next)) return false;
      if (needs_all || proves_negative(with_next)) continue;
      possible = with_next;
      ++count;
    }
    if (count > 1) add_fact(sum);
    return needs_all || count > 1 || (count == 1 && require(possible));
  }

  constexpr void add_fact(const cell* sum) noexcept {
    if (insert_fact(sum)) is_settled_ = false;
  }

  /// Simplifies the facts by the bounds, which may narrow those in turn, and drops what other conditions imply.
  constexpr void settle() noexcept {
    if (std::exchange(is_settled_, true) || fact_count_ == 0) return;
    for (int round = 0; round != 8 && !fault && restate_facts(); ++round) {
    }
    for (std::size_t left = fact_count_; left != 0; --left) {
      const std::size_t i = left - 1;
      const cell* const fact = std::exchange(facts_[i], zero());
      if (proves(fact)) {
        for (std::size_t later = i; later + 1 != fact_count_; ++later) facts_[later] = facts_[later + 1];
        --fact_count_;
      } else {
        facts_[i] = fact;
      }
    }
    for (std::size_t i = 0; i != symbol_count_ && fact_count_ != 0; ++i) {
      bounded_symbol& next = symbols_[i];
      if ((next.least > 1 || next.has_explicit_minimum) &&
          is_implied(next.name.at, next.least, next.least > 1 ? 1 : 0, 1)) {
        next.least = 1;
        next.has_explicit_minimum = false;
      }
      if (next.most != unbounded && is_implied(next.name.at, next.most, unbounded, -1)) next.most = unbounded;
    }
    is_settled_ = true;
  }

  /// Whether anything changed.
  [[nodiscard]] constexpr bool restate_facts() noexcept {
    const cell start = mark();
    const int narrowings = narrowings_;
    const std::size_t count = fact_count_;
    const cell* stated[max_conditions]{};
    for (std::size_t i = 0; i != count; ++i) stated[i] = keep(mark(), facts_[i]);
    clear_facts();
    for (std::size_t i = 0; i != count; ++i) {
      const cell before = mark();
      const cell* const fact = without_facts([&] { return rebuilt(stated[i]); });
      require_divisors(fact);
      if (!require(fact)) contradiction();
      release(before);
    }
    bool has_changed = narrowings != narrowings_ || count != fact_count_;
    for (std::size_t i = 0; i != count && !has_changed; ++i) has_changed = !same_item(stated[i], facts_[i]);
    release(start);
    return has_changed;
  }

  /// Whether the other conditions give a bound, if it is loosened to `loosest`.
  [[nodiscard]] constexpr bool is_implied(const cell* symbol, cell& bound, cell loosest, cell direction) noexcept {
    const cell stated = std::exchange(bound, loosest);
    const bool follows = proves(stored_shape::bound{symbol, direction, -direction * stated}.sum);
    bound = stated;
    return follows;
  }

  bool is_settled_ = true;
  int narrowings_ = 0;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
