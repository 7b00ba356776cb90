#pragma once
#include <cstddef>
#include <dimlit/errors/sentence.hpp>
#include <dimlit/symbolic/expressions/stored.hpp>
#include <dimlit/syntax/render.hpp>
#include <utility>

// Expressions are written as Python would read them.
// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
constexpr void put_symbol(bounded_sink& sink, factor_ref symbol) noexcept {
  for (cell i = 1; i != symbol.size(); ++i) {
    for (int shift = 56; shift >= 0 && (symbol.cells[i] >> shift & 127) != 0; shift -= 7) {
      sink.put(static_cast<char>(symbol.cells[i] >> shift & 127));
    }
  }
}

/// Writes sums. A class, since its members call one another.
class sum_writer {
 public:
  constexpr explicit sum_writer(bounded_sink& sink) noexcept : sink_(sink) {}

  /// What is added comes first.
  constexpr void put_sum(sum_ref sum) noexcept {
    bool has_started = put_monomials(sum, 1, false, "");
    const bool constant_leads = !has_started && sum.constant() > 0;
    if (constant_leads) has_started = put_constant(sum.constant(), false);
    has_started = put_monomials(sum, -1, has_started, "-");
    if (!constant_leads) put_constant(sum.constant(), has_started);
  }

  constexpr void put_claim(claim_ref claim) noexcept {
    if (claim.is_comparison()) return put_comparison(claim);
    if (claim.first == claim.last) return sink_.put(claim.is_constant(true) ? "0 <= 0" : "1 <= 0", 6);
    for (const claim_ref part : claim.parts()) {
      if (part.first != claim.first + header) put_phrase(sink_, claim.is(relation::all) ? " and " : " or ");
      if (part.is(relation::any)) sink_.put('(');
      put_claim(part);
      if (part.is(relation::any)) sink_.put(')');
    }
  }

 private:
  constexpr void put_comparison(claim_ref claim) noexcept {
    const sum_ref sum = claim.sum();
    const bool is_order = claim.is(relation::at_least);
    if (is_order && sum.states_multiple()) {
      put_factor(sum.first_factor());
      sink_.put(" == 0", 5);
    } else if (is_order && sum.constant() == -1 && sum.has_one_factor() && sum.first_coefficient() == 1 &&
               sum.first_factor().is_symbol()) {
      put_symbol(sink_, sum.first_factor());
      sink_.put(" > 0", 4);
    } else if (put_monomials(sum, 1, false, "")) {
      sink_.put(is_order ? " >= " : claim.is(relation::equal) ? " == " : " != ", 4);
      put_constant(-sum.constant(), put_monomials(sum, -1, false, ""));
    } else {
      put_monomials(sum, -1, false, "");
      sink_.put(" <= ", 4);
      put_constant(sum.constant(), false);
    }
  }

  constexpr bool put_constant(cell value, bool has_started) noexcept {
    if (has_started && value == 0) return true;
    if (has_started) sink_.put(value < 0 ? " - " : " + ", 3);
    put_number(sink_, has_started && value < 0 ? -value : value);
    return true;
  }

  /// Writes the monomials of one sign. `minus` is empty to write them as positive. True if there is text by now.
  constexpr bool put_monomials(sum_ref sum, cell sign, bool has_started, const char* minus) noexcept {
    for (const monomial_ref monomial : sum.monomials()) {
      const cell times = monomial.coefficient() * sign;
      if (times < 0) continue;
      const bool is_negated = !has_started && *minus != '\0';
      if (has_started) sink_.put(*minus != '\0' ? " - " : " + ", 3);
      if (is_negated) sink_.put('-');
      if (times != 1) put_number(sink_, times);
      put_factors(monomial, times != 1, is_negated || times != 1 || !monomial.has_one_factor());
      has_started = true;
    }
    return has_started;
  }

  constexpr void put_factors(monomial_ref monomial, bool has_started, bool brackets_divisions) noexcept {
    factor_ref last = monomial.first_factor();
    for (const factor_ref factor : monomial.factors()) {
      if (factor.cells != last.cells && factor == last) continue;
      last = factor;
      const bool needs_brackets = brackets_divisions && factor.is_division();
      if (std::exchange(has_started, true)) sink_.put('*');
      if (needs_brackets) sink_.put('(');
      put_factor(factor);
      if (needs_brackets) sink_.put(')');
      if (const int power = monomial.degree_in(factor); power != 1) {
        sink_.put("**", 2);
        put_number(sink_, power);
      }
    }
  }

  constexpr void put_factor(factor_ref factor) noexcept {
    if (factor.is_symbol()) return put_symbol(sink_, factor);
    if (!factor.is_extreme()) {
      put_operand(factor.dividend());
      factor.is(factor_op::quotient) ? sink_.put("//", 2) : sink_.put(" % ", 3);
      return put_operand(factor.divisor());
    }
    sink_.put(factor.is(factor_op::min) ? "min(" : "max(", 4);
    put_sum(*factor.operands());
    for (const sum_ref next : factor.later_operands()) {
      sink_.put(", ", 2);
      put_sum(next);
    }
    sink_.put(')');
  }

  constexpr void put_operand(sum_ref sum) noexcept {
    const bool is_tight = sum.is_constant() ||
                          (sum.is_bare_factor() && (sum.first_factor().is_symbol() || sum.first_factor().is_extreme()));
    if (!is_tight) sink_.put('(');
    put_sum(sum);
    if (!is_tight) sink_.put(')');
  }

  bounded_sink& sink_;
};

constexpr void put_extent(bounded_sink& sink, const stored_shape& shape, std::size_t axis) noexcept {
  shape.cells[axis] == dynamic ? sum_writer{sink}.put_sum(shape.sum(axis)) : put_number(sink, shape.cells[axis]);
}

constexpr void put_conditions(bounded_sink& sink, const stored_shape& shape, text_ref before) noexcept {
  shape.for_each_condition([&](claim_ref claim) {
    sink.put(before.data, before.size);
    before = {", ", 2};
    sum_writer{sink}.put_claim(claim);
  });
}

/// A shape that `has_expressions`, without its conditions.
template <style Style>
constexpr void put_dimensions(bounded_sink& sink, const shape_ref& shape) noexcept {
  put_constant<Style.open>(sink);
  for (std::size_t axis = 0; axis != shape.rank; ++axis) {
    if (axis != 0) put_constant<Style.separator>(sink);
    if (Style.names && shape.name(axis)) {
      put_name(sink, shape.name(axis));
      sink.put('=');
    }
    put_extent(sink, shape, axis);
  }
  if (shape.rank == 1) put_constant<Style.after_only>(sink);
  put_constant<Style.close>(sink);
}

template <style Style>
constexpr void put_symbolic(bounded_sink& sink, const shape_ref& shape) noexcept {
  put_dimensions<Style>(sink, shape);
  put_conditions(sink, shape, " where ");
}

// Parts of sentences.

struct symbol_text {
  factor_ref factor;
};
struct sum_text {
  sum_ref sum;
};
struct condition_text {
  claim_ref claim;
};
struct dimensions_text {
  const shape_ref& shape;
};

constexpr void put_phrase(bounded_sink& sink, const symbol_text& part) noexcept { put_symbol(sink, part.factor); }
constexpr void put_phrase(bounded_sink& sink, const sum_text& part) noexcept { sum_writer{sink}.put_sum(part.sum); }
constexpr void put_phrase(bounded_sink& sink, const condition_text& part) noexcept {
  sum_writer{sink}.put_claim(part.claim);
}
constexpr void put_phrase(bounded_sink& sink, const dimensions_text& part) noexcept {
  put_dimensions<styles::named>(sink, part.shape);
}
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
