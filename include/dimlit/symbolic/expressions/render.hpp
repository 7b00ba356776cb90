#pragma once
#include <cstddef>
#include <dimlit/symbolic/expressions/stored.hpp>
#include <dimlit/syntax/render.hpp>

// Expressions are written as Python would read them.
// NOLINTBEGIN(misc-no-recursion): to `max_operation_depth`
namespace dimlit::detail {
constexpr void put_symbol(bounded_sink& sink, const cell* symbol) noexcept {
  for (cell i = 1; i != *symbol; ++i) {
    for (int shift = 56; shift >= 0 && (symbol[i] >> shift & 127) != 0; shift -= 7) {
      sink.put(static_cast<char>(symbol[i] >> shift & 127));
    }
  }
}

/// Writes sums. A class, since its members call one another.
class sum_writer {
 public:
  constexpr explicit sum_writer(bounded_sink& sink) noexcept : sink_(sink) {}

  /// What is added comes first.
  constexpr void put_sum(const cell* sum) noexcept {
    bool has_started = put_terms(sum, 1, false, "");
    const bool constant_leads = !has_started && sum[1] > 0;
    if (constant_leads) has_started = put_constant(sum[1], false);
    has_started = put_terms(sum, -1, has_started, "-");
    if (!constant_leads) put_constant(sum[1], has_started);
  }

  /// That a sum is at least 0.
  constexpr void put_condition(const cell* sum) noexcept {
    if (states_multiple(sum)) {
      put_factor(first_factor(sum));
      sink_.put(" == 0", 5);
    } else if (sum[1] == -1 && has_one_factor(sum) && is_symbol(first_factor(sum))) {
      put_symbol(sink_, first_factor(sum));
      sink_.put(" > 0", 4);
    } else if (put_terms(sum, 1, false, "")) {
      sink_.put(" >= ", 4);
      put_constant(-sum[1], put_terms(sum, -1, false, ""));
    } else {
      put_terms(sum, -1, false, "");
      sink_.put(" <= ", 4);
      put_constant(sum[1], false);
    }
  }

 private:
  constexpr bool put_constant(cell value, bool has_started) noexcept {
    if (has_started && value == 0) return true;
    if (has_started) sink_.put(value < 0 ? " - " : " + ", 3);
    put_number(sink_, has_started && value < 0 ? -value : value);
    return true;
  }

  /// Writes the terms of one sign. `minus` is empty to write them as positive. True if there is text by now.
  constexpr bool put_terms(const cell* sum, cell sign, bool has_started, const char* minus) noexcept {
    for (const cell* term = sum + header; term != sum + *sum; term += *term) {
      const cell times = term[1] * sign;
      if (times < 0) continue;
      const bool is_negated = !has_started && *minus != '\0';
      if (has_started) sink_.put(*minus != '\0' ? " - " : " + ", 3);
      if (is_negated) sink_.put('-');
      if (times != 1) put_number(sink_, times);
      put_factors(term, times != 1, is_negated || times != 1 || !has_one_part(term));
      has_started = true;
    }
    return has_started;
  }

  constexpr void put_factors(const cell* term, bool has_started, bool brackets_divisions) noexcept {
    for (const cell* factor = term + header; factor != term + *term; has_started = true) {
      const bool needs_brackets = brackets_divisions && !is_symbol(factor) && !is_extreme(factor);
      if (has_started) sink_.put('*');
      if (needs_brackets) sink_.put('(');
      put_factor(factor);
      if (needs_brackets) sink_.put(')');
      int power = 0;
      for (const cell* const first = factor; factor != term + *term && same_item(first, factor); ++power) {
        factor += *factor;
      }
      if (power != 1) sink_.put("**", 2);
      if (power != 1) put_number(sink_, power);
    }
  }

  constexpr void put_factor(const cell* factor) noexcept {
    if (is_symbol(factor)) return put_symbol(sink_, factor);
    if (!is_extreme(factor)) {
      put_operand(dividend_of(factor));
      factor[1] == quotient_of ? sink_.put("//", 2) : sink_.put(" % ", 3);
      return put_operand(divisor_of(factor));
    }
    sink_.put(factor[1] == min_of ? "min(" : "max(", 4);
    for (const cell* next = factor + header; next != factor + *factor; next += *next) {
      if (next != factor + header) sink_.put(", ", 2);
      put_sum(next);
    }
    sink_.put(')');
  }

  constexpr void put_operand(const cell* sum) noexcept {
    const bool is_tight =
        is_constant(sum) || (is_bare_factor(sum) && (is_symbol(first_factor(sum)) || is_extreme(first_factor(sum))));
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
  shape.for_each_condition([&](const cell* sum) {
    sink.put(before.data, before.size);
    before = {", ", 2};
    sum_writer{sink}.put_condition(sum);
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
  const cell* factor;
};
struct sum_text {
  const cell* sum;
};
struct condition_text {
  const cell* sum;
};
struct dimensions_text {
  const shape_ref& shape;
};

constexpr void put_phrase(bounded_sink& sink, const symbol_text& part) noexcept { put_symbol(sink, part.factor); }
constexpr void put_phrase(bounded_sink& sink, const sum_text& part) noexcept { sum_writer{sink}.put_sum(part.sum); }
constexpr void put_phrase(bounded_sink& sink, const condition_text& part) noexcept {
  sum_writer{sink}.put_condition(part.sum);
}
constexpr void put_phrase(bounded_sink& sink, const dimensions_text& part) noexcept {
  put_dimensions<styles::named>(sink, part.shape);
}
}  // namespace dimlit::detail
// NOLINTEND(misc-no-recursion)
