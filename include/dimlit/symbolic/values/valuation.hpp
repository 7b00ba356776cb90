#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/linear_equation.hpp>
#include <dimlit/symbolic/expressions/render.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
/// Values for symbols, inside a rule. As it works on the rule's numbers, one body serves run-time values and the
/// traced programs of typed shapes.
template <class Number>
class valuation {
 public:
  struct entry {
    factor_ref symbol;
    Number value;
    bool has_value;
  };

  constexpr explicit valuation(rule_context<Number>& context) noexcept : context_(context) {}

  /// Lists the symbols of a shape, with no values yet.
  constexpr void expect(const stored_shape& shape) noexcept {
    for (const symbol_ref symbol : shape.symbols()) {
      if (find(symbol.factor()) != not_found) continue;
      if (count_ == max_symbols) {
        context_.fail(errc::limit_exceeded) << "there are too many symbols; the limit is " << max_symbols;
      } else {
        entries_[count_++] = {symbol.factor(), 1, false};
      }
    }
  }

  [[nodiscard]] constexpr std::size_t size() const noexcept { return count_; }
  [[nodiscard]] constexpr entry& operator[](std::size_t place) noexcept { return entries_[place]; }

  [[nodiscard]] constexpr std::size_t find(factor_ref symbol) const noexcept {
    for (std::size_t place = 0; place != count_; ++place) {
      if (symbol == entries_[place].symbol) return place;
    }
    return not_found;
  }

  [[nodiscard]] constexpr bool lacks(factor_ref factor) const noexcept {
    return factor.is_symbol() && !entries_[find(factor)].has_value;
  }

  /// For values that are known.
  [[nodiscard]] constexpr bool are_sizes() const noexcept {
    bool all = true;
    for (std::size_t place = 0; place != count_; ++place) all = all && entries_[place].value.value() >= 0;
    return all;
  }

  /// Takes a value that the caller gave, unless no shape needs it.
  constexpr void give(factor_ref symbol, const input_number& given) noexcept {
    const std::size_t place = find(symbol);
    if (place == not_found) return;
    entry& found = entries_[place];
    const Number value = context_.value(given);
    if (!found.has_value) {
      found = {found.symbol, value, true};
    } else if (!context_.equal(found.value, value)) {
      context_.fail(errc::repeated_name) << symbol_text{symbol} << " is given as both " << found.value << " and "
                                         << value;
    }
  }

  /// Gives its value to each symbol whose bounds leave it only one.
  constexpr void fill_pinned(const stored_shape& shape) noexcept {
    for (const symbol_ref symbol : shape.symbols()) {
      if (symbol.least() == symbol.most()) fill(symbol);
    }
  }

  /// Gives a value to each symbol of which the shape says only that it is positive, unless `trailer` has it.
  constexpr void fill_unused(const stored_shape& shape, const auto& trailer) noexcept {
    for (const symbol_ref symbol : shape.symbols()) {
      const bool is_plain = symbol.least() == 1 && symbol.most() == unbounded;
      if (is_plain && lacks(symbol.factor()) && !shape.uses(symbol.factor()) && !mentions(trailer, symbol.factor()))
        fill(symbol);
    }
  }

  /// `shown` stands for the shape in a sentence.
  constexpr void require_values(const stored_shape& shape, const auto& shown) noexcept {
    for (const symbol_ref symbol : shape.symbols()) {
      if (context_.failed() || !lacks(symbol.factor())) continue;
      context_.fail(errc::missing_name) << shown << " needs a value for " << symbol_text{symbol.factor()};
    }
  }

  /// Checks the conditions of a shape whose symbols have values, but for those that `is_known(claim)`.
  constexpr void check(const shape_ref& shape, const auto& is_known) noexcept {
    const stored_shape stored = shape;
    for (const symbol_ref symbol : stored.symbols()) {
      if (context_.failed() || lacks(symbol.factor())) continue;
      Number& value = entries_[find(symbol.factor())].value;
      const cell limit = smaller(symbol.most(), context_.largest());
      if (!context_.at_least(value, symbol.least())) {
        return refuse(shape, {relation::at_least, linear_sum{1, symbol.factor(), -symbol.least()}.sum()});
      }
      if (Number room = limit; !context_.at_least(room, value)) {
        return refuse(shape, {relation::at_least, linear_sum{-1, symbol.factor(), limit}.sum()});
      }
      if constexpr (requires { value.most; }) value.most = smaller(value.most, limit);
    }
    const auto is_due = [&](claim_ref claim) {
      return !context_.failed() && !is_known(claim) && !any_factor(claim, [&](factor_ref part) { return lacks(part); });
    };
    for (const sum_ref fact : stored.facts()) {
      if (!is_due({relation::at_least, fact})) continue;
      Number added = side(fact, 1, every_monomial, fact.constant());
      if (!context_.at_least(added, side(fact, -1, every_monomial, fact.constant()))) refuse(shape, stored.shown(fact));
    }
    for (const claim_ref choice : stored.choices()) {
      if (is_due(choice) && !context_.holds(truth_of(choice))) refuse(shape, choice);
    }
  }

  constexpr void check(const shape_ref& shape) noexcept {
    check(shape, [](claim_ref /*claim*/) { return false; });
  }

  [[nodiscard]] constexpr Number evaluate(sum_ref sum) noexcept { return total(sum, every_monomial, sum.constant()); }

  /// 1 or 0.
  [[nodiscard]] constexpr Number truth_of(claim_ref claim) noexcept {
    if (!claim.is_comparison()) {
      const bool needs_all = claim.is(relation::all);
      Number truth = needs_all ? 1 : 0;
      for (const claim_ref part : claim.parts()) {
        truth = needs_all ? context_.both(truth, truth_of(part)) : context_.either(truth, truth_of(part));
      }
      return truth;
    }
    const Number added = side(claim.sum(), 1, every_monomial, claim.sum().constant());
    const Number taken = side(claim.sum(), -1, every_monomial, claim.sum().constant());
    if (claim.is(relation::at_least)) return context_.negation(context_.is_less(added, taken));
    const Number is_same = context_.is_equal(added, taken);
    return claim.is(relation::equal) ? is_same : context_.negation(is_same);
  }

  /// For a sum that is linear in a symbol with no value, which counts as 1 meanwhile.
  [[nodiscard]] constexpr line<Number> line_in(sum_ref sum, factor_ref unknown) noexcept {
    const auto has_it = [&](monomial_ref monomial) { return monomial.degree_in(unknown) != 0; };
    return {
        total(sum, [&](monomial_ref monomial) { return !has_it(monomial); }, sum.constant()), total(sum, has_it, 0)};
  }

  [[nodiscard]] constexpr Number extent(const stored_shape& shape, std::size_t axis) noexcept {
    return shape.cells[axis] == dynamic ? evaluate(shape.sum(axis)) : Number{shape.cells[axis]};
  }

  constexpr void append_extents(const shape_ref& shape) noexcept {
    for (std::size_t axis = 0; axis != shape.rank && !context_.failed(); ++axis) {
      context_.append({extent(shape, axis), shape.name(axis)});
    }
  }

 private:
  static constexpr auto every_monomial = [](monomial_ref /*monomial*/) { return true; };

  constexpr void fill(symbol_ref symbol) noexcept {
    if (!context_.failed() && lacks(symbol.factor()))
      entries_[find(symbol.factor())] = {symbol.factor(), symbol.least(), true};
  }

  constexpr void refuse(const shape_ref& shape, claim_ref condition) noexcept {
    const auto out = context_.fail(errc::invalid_argument);
    shape.rank == 0 ? out << "this" : out << dimensions_text{shape};
    out << " needs " << condition_text{condition};
    const char* before = ", but ";
    for (std::size_t place = 0; place != count_; ++place) {
      const entry& next = entries_[place];
      if (!mentions(condition, next.symbol)) continue;
      out << std::exchange(before, " and ") << symbol_text{next.symbol} << " is " << next.value;
    }
  }

  /// A constant plus the monomials for which `counts(monomial)`.
  [[nodiscard]] constexpr Number total(sum_ref sum, const auto& counts, cell constant) noexcept {
    const Number added = side(sum, 1, counts, constant);
    return context_.subtract(added, side(sum, -1, counts, constant));
  }

  /// The part of that which has one sign, as a number that is not negative.
  [[nodiscard]] constexpr Number side(sum_ref sum, cell sign, const auto& counts, cell constant) noexcept {
    Number all = 0;
    for (const monomial_ref monomial : sum.monomials()) {
      const cell times = monomial.coefficient() * sign;
      if (context_.failed() || times < 0 || !counts(monomial)) continue;
      Number product = 1;
      for (const factor_ref factor : monomial.factors()) product = context_.multiply(product, evaluate_factor(factor));
      all = context_.add(all, context_.multiply(product, times));
    }
    return context_.add(all, larger(constant * sign, 0));
  }

  [[nodiscard]] constexpr Number evaluate_factor(factor_ref factor) noexcept {
    if (factor.is_symbol()) return entries_[find(factor)].value;
    if (const cell added = factor.is_division() && factor.divisor().is_constant() ? factor.dividend().constant() : 0;
        added > 0 && factor.is(factor_op::quotient)) {
      // As in (h + 1)//2, whose dividend could overflow though its value cannot.
      const cell b = factor.divisor().constant();
      const Number a = at_least(context_, "an operand", total(factor.dividend(), every_monomial, 0), 0);
      if constexpr (requires { a.most; }) {
        if (a.most > INT64_MAX - added) {
          if (added == b - 1) return context_.divide_up(a, b);
          return context_.add(context_.divide_down(a, b), context_.is_less(b - added - 1, context_.remainder(a, b)));
        }
      }
      return context_.divide_down(context_.add(a, added), b);
    }
    Number a = at_least(context_, "an operand", evaluate(*factor.operands()), 0);
    for (const sum_ref next : factor.later_operands()) {
      const bool divides = !factor.is_extreme();
      const Number b = at_least(context_, divides ? "a divisor" : "an operand", evaluate(next), divides ? 1 : 0);
      if (divides) return factor.is(factor_op::quotient) ? context_.divide_down(a, b) : context_.remainder(a, b);
      a = factor.is(factor_op::max) ? context_.larger(a, b) : lesser(a, b);
    }
    return a;
  }

  [[nodiscard]] constexpr Number lesser(const Number& a, const Number& b) noexcept {
    Number found = context_.select(context_.is_less(a, b), a, b);
    if constexpr (requires { found.most; }) found.most = smaller(a.most, b.most);
    return found;
  }

  rule_context<Number>& context_;
  entry entries_[max_symbols];
  std::size_t count_ = 0;
};
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
