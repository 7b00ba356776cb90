#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/checks.hpp>
#include <dimlit/symbolic/expressions/render.hpp>

// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
/// Values for symbols, inside a rule. As it works on the rule's numbers, one body serves run-time values and the
/// traced programs of typed shapes.
template <class Number>
class valuation {
 public:
  struct entry {
    const cell* symbol;
    Number value;
    bool has_value;
  };

  constexpr explicit valuation(rule_context<Number>& context) noexcept : context_(context) {}

  /// Lists the symbols of a shape, with no values yet.
  constexpr void expect(const stored_shape& shape) noexcept {
    shape.for_each_symbol([&](const cell* symbol, cell /*least*/, cell /*most*/) {
      if (find(symbol) != not_found) return;
      if (count_ == max_symbols) {
        context_.fail(errc::limit_exceeded) << "there are too many symbols; the limit is " << max_symbols;
      } else {
        entries_[count_++] = {symbol, 1, false};
      }
    });
  }

  [[nodiscard]] constexpr std::size_t size() const noexcept { return count_; }
  [[nodiscard]] constexpr entry& operator[](std::size_t place) noexcept { return entries_[place]; }

  [[nodiscard]] constexpr std::size_t find(const cell* symbol) const noexcept {
    for (std::size_t place = 0; place != count_; ++place) {
      if (same_item(symbol, entries_[place].symbol)) return place;
    }
    return not_found;
  }

  [[nodiscard]] constexpr bool lacks(const cell* factor) const noexcept {
    return is_symbol(factor) && !entries_[find(factor)].has_value;
  }

  /// Takes a value that the caller gave, unless no shape needs it.
  constexpr void give(const cell* symbol, const input_number& given) noexcept {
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

  constexpr void require_values(const shape_ref& shape) noexcept {
    stored_shape{shape}.for_each_symbol([&](const cell* symbol, cell /*least*/, cell /*most*/) {
      if (context_.failed() || !lacks(symbol)) return;
      context_.fail(errc::missing_name) << dimensions_text{shape} << " needs a value for " << symbol_text{symbol};
    });
  }

  /// Checks the conditions of a shape whose symbols have values, but for those that `is_known(sum)`.
  constexpr void check(const shape_ref& shape, const auto& is_known) noexcept {
    const stored_shape stored = shape;
    stored.for_each_symbol([&](const cell* symbol, cell least, cell most) {
      if (context_.failed() || lacks(symbol)) return;
      Number& value = entries_[find(symbol)].value;
      if (!context_.at_least(value, least)) return refuse(shape, stored_shape::bound{symbol, 1, -least}.sum);
      const cell limit = smaller(most, context_.largest());
      if (Number room = limit; !context_.at_least(room, value)) {
        return refuse(shape, stored_shape::bound{symbol, -1, limit}.sum);
      }
      if constexpr (requires { value.most; }) value.most = smaller(value.most, limit);
    });
    stored.for_each_fact([&](const cell* fact) {
      if (context_.failed() || is_known(fact) || any_factor(fact, [&](const cell* part) { return lacks(part); }))
        return;
      Number added = side(fact, 1, every_term);
      if (!context_.at_least(added, side(fact, -1, every_term))) refuse(shape, fact);
    });
  }

  constexpr void check(const shape_ref& shape) noexcept {
    check(shape, [](const cell* /*fact*/) { return false; });
  }

  [[nodiscard]] constexpr Number evaluate(const cell* sum) noexcept { return evaluate(sum, every_term); }

  /// Only the terms for which `counts(term)`. The constant counts as a term with no factors.
  [[nodiscard]] constexpr Number evaluate(const cell* sum, const auto& counts) noexcept {
    const Number added = side(sum, 1, counts);
    return context_.subtract(added, side(sum, -1, counts));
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
  static constexpr auto every_term = [](const cell* /*term*/) { return true; };

  constexpr void refuse(const shape_ref& shape, const cell* condition) noexcept {
    const auto out = context_.fail(errc::invalid_argument)
                     << dimensions_text{shape} << " needs " << condition_text{condition};
    const char* before = ", but ";
    for (std::size_t place = 0; place != count_; ++place) {
      const entry& next = entries_[place];
      if (!mentions(condition, next.symbol)) continue;
      out << std::exchange(before, " and ") << symbol_text{next.symbol} << " is " << next.value;
    }
  }

  /// The sum of the terms of one sign, as a number that is not negative.
  [[nodiscard]] constexpr Number side(const cell* sum, cell sign, const auto& counts) noexcept {
    const cell no_factors[] = {header, sum[1]};
    Number total = 0;
    for (const cell* term = sum + header; term != sum + *sum && !context_.failed(); term += *term) {
      if (term[1] * sign < 0 || !counts(term)) continue;
      Number product = 1;
      for (const cell* factor = term + header; factor != term + *term; factor += *factor) {
        product = context_.multiply(product, evaluate_factor(factor));
      }
      total = context_.add(total, context_.multiply(product, term[1] * sign));
    }
    return context_.add(total, counts(no_factors) ? larger(sum[1] * sign, 0) : 0);
  }

  [[nodiscard]] constexpr Number evaluate_factor(const cell* factor) noexcept {
    if (is_symbol(factor)) return entries_[find(factor)].value;
    Number a = at_least(context_, "an operand", evaluate(factor + header), 0);
    for (const cell* next = divisor_of(factor); next != factor + *factor; next += *next) {
      const bool divides = !is_extreme(factor);
      const Number b = at_least(context_, divides ? "a divisor" : "an operand", evaluate(next), divides ? 1 : 0);
      if (divides) return factor[1] == quotient_of ? context_.divide_down(a, b) : context_.remainder(a, b);
      a = factor[1] == max_of ? context_.larger(a, b) : lesser(a, b);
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
