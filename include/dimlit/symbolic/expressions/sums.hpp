#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/text_ref.hpp>
#include <dimlit/symbolic/expressions/cells.hpp>

// An expression is a sum. `2*b*(s//4) + h + 1` has the constant 1 and two monomials. The first has the coefficient 2
// and two factors: the symbol `b`, and a quotient whose operands are the sums `s` and `4`. In cells:
//   sum       size, constant, monomials...
//   monomial  size, coefficient, factors...
//   factor    size, the characters of a symbol; or size, a `factor_op`, sums...
// Monomials and factors are sorted, so equal polynomials have equal cells. No factor is ever negative.
namespace dimlit::detail {
/// No symbol starts with a cell this large.
enum class factor_op : cell { quotient = INT64_MAX - 3, remainder, min, max };

struct sum_ref;

struct factor_ref {
  const cell* cells;

  [[nodiscard]] constexpr cell size() const noexcept { return *cells; }
  [[nodiscard]] constexpr bool is_symbol() const noexcept { return cells[1] < static_cast<cell>(factor_op::quotient); }
  [[nodiscard]] constexpr bool is_extreme() const noexcept { return cells[1] >= static_cast<cell>(factor_op::min); }
  [[nodiscard]] constexpr bool is_division() const noexcept { return !is_symbol() && !is_extreme(); }
  [[nodiscard]] constexpr bool is(factor_op what) const noexcept { return cells[1] == static_cast<cell>(what); }

  // For a factor that is no symbol.

  [[nodiscard]] constexpr factor_op what() const noexcept { return static_cast<factor_op>(cells[1]); }
  [[nodiscard]] constexpr items<sum_ref> operands() const noexcept { return {cells + header, cells + *cells}; }
  [[nodiscard]] constexpr items<sum_ref> later_operands() const noexcept {
    return {cells + header + cells[header], cells + *cells};
  }
  [[nodiscard]] constexpr sum_ref dividend() const noexcept;
  [[nodiscard]] constexpr sum_ref divisor() const noexcept;

  [[nodiscard]] constexpr bool operator==(const factor_ref& other) const noexcept {
    return same_item(cells, other.cells);
  }
};

struct monomial_ref {
  const cell* cells;

  [[nodiscard]] constexpr cell coefficient() const noexcept { return cells[1]; }
  [[nodiscard]] constexpr items<factor_ref> factors() const noexcept { return {cells + header, cells + *cells}; }
  [[nodiscard]] constexpr factor_ref first_factor() const noexcept { return {cells + header}; }
  [[nodiscard]] constexpr bool has_one_factor() const noexcept {
    return *cells != header && *cells == header + cells[header];
  }

  /// How many times it has this factor.
  [[nodiscard]] constexpr int degree_in(factor_ref wanted) const noexcept {
    int count = 0;
    for (const factor_ref factor : factors()) count += factor == wanted ? 1 : 0;
    return count;
  }
};

struct sum_ref {
  const cell* cells;

  [[nodiscard]] constexpr cell size() const noexcept { return *cells; }
  [[nodiscard]] constexpr cell constant() const noexcept { return cells[1]; }
  [[nodiscard]] constexpr items<monomial_ref> monomials() const noexcept { return {cells + header, cells + *cells}; }
  [[nodiscard]] constexpr bool is_constant() const noexcept { return *cells == header; }
  [[nodiscard]] constexpr bool is(cell value) const noexcept { return *cells == header && cells[1] == value; }

  // For a sum that is no constant.

  [[nodiscard]] constexpr monomial_ref first_monomial() const noexcept { return {cells + header}; }
  [[nodiscard]] constexpr factor_ref first_factor() const noexcept { return {cells + 2 * header}; }
  [[nodiscard]] constexpr cell first_coefficient() const noexcept { return cells[header + 1]; }

  /// As `3*a*b + 1`.
  [[nodiscard]] constexpr bool has_one_monomial() const noexcept {
    return *cells != header && *cells == header + cells[header];
  }

  /// As `3*a + 1`.
  [[nodiscard]] constexpr bool has_one_factor() const noexcept {
    return *cells != header && *cells == 2 * header + cells[2 * header];
  }

  /// As `a`, or `a//2`.
  [[nodiscard]] constexpr bool is_bare_factor() const noexcept {
    return cells[1] == 0 && has_one_factor() && first_coefficient() == 1;
  }

  /// As `-(a % b)`, which is at least 0 only if `b` divides `a`.
  [[nodiscard]] constexpr bool states_multiple() const noexcept {
    return cells[1] == 0 && has_one_factor() && first_coefficient() == -1 && first_factor().is(factor_op::remainder);
  }

  [[nodiscard]] constexpr bool operator==(const sum_ref& other) const noexcept { return same_item(cells, other.cells); }
};

constexpr sum_ref factor_ref::dividend() const noexcept { return {cells + header}; }
constexpr sum_ref factor_ref::divisor() const noexcept { return {cells + header + cells[header]}; }

/// Negative if `a` comes first. Symbols come in alphabetical order, and before operations.
[[nodiscard]] constexpr int compare_factors(factor_ref a, factor_ref b) noexcept {
  for (cell i = 1; i != *a.cells && i != *b.cells; ++i) {
    if (a.cells[i] != b.cells[i]) return a.cells[i] < b.cells[i] ? -1 : 1;
  }
  return *a.cells == *b.cells ? 0 : *a.cells < *b.cells ? -1 : 1;
}

/// By their factors, the highest degree first. Multiplying two monomials by a third keeps their order.
[[nodiscard]] constexpr int compare_monomials(monomial_ref a, monomial_ref b) noexcept {
  int order = 0;
  cell i = header;
  cell j = header;
  for (; i != *a.cells && j != *b.cells; i += a.cells[i], j += b.cells[j]) {
    if (order == 0) order = compare_factors({a.cells + i}, {b.cells + j});
  }
  return i != *a.cells ? -1 : j != *b.cells ? 1 : order;
}

/// By their monomials, so that a constant comes last.
[[nodiscard]] constexpr bool sum_precedes(sum_ref a, sum_ref b) noexcept {
  items<monomial_ref> others = b.monomials();
  for (const monomial_ref mine : a.monomials()) {
    if (others.first == others.last) return true;
    const monomial_ref other = *others;
    if (const int order = compare_monomials(mine, other); order != 0) return order < 0;
    if (mine.coefficient() != other.coefficient()) return mine.coefficient() > other.coefficient();
    ++others;
  }
  return others.first == others.last && a.constant() < b.constant();
}

/// Whether `test` holds for any factor, at any depth.
// NOLINTNEXTLINE(misc-no-recursion): to `max_operation_depth`
[[nodiscard]] constexpr bool any_factor(sum_ref sum, const auto& test) noexcept {
  for (const cell* monomial = sum.cells + header; monomial != sum.cells + *sum.cells; monomial += *monomial) {
    for (factor_ref factor{monomial + header}; factor.cells != monomial + *monomial; factor.cells += *factor.cells) {
      if (test(factor)) return true;
      if (factor.is_symbol()) continue;
      for (const sum_ref operand : factor.operands()) {
        if (any_factor(operand, test)) return true;
      }
    }
  }
  return false;
}

[[nodiscard]] constexpr bool mentions(sum_ref sum, factor_ref wanted) noexcept {
  return any_factor(sum, [wanted](factor_ref factor) { return same_item(wanted.cells, factor.cells); });
}

/// Whether a `min` or `max` is anywhere in a sum.
[[nodiscard]] constexpr bool has_extreme(sum_ref sum) noexcept {
  return any_factor(sum, [](factor_ref factor) { return factor.is_extreme(); });
}

/// A symbol as a factor. A cell holds nine characters of seven bits, the first one highest.
struct symbol_cells {
  cell at[1 + max_symbol_size / 9];

  symbol_cells() = default;

  /// Text that can be no symbol gives one that matches none.
  constexpr explicit symbol_cells(text_ref name) noexcept : at{header} {
    if (name.size == 0 || name.size > max_symbol_size) return;
    for (std::size_t i = 0; i != name.size; ++i) {
      const char c = name.data[i];
      at[1 + i / 9] |= cell{c > ' ' && c <= 'z' ? c : ' '} << (56 - 7 * (i % 9));
    }
    at[0] = static_cast<cell>(1 + (name.size + 8) / 9);
  }

  [[nodiscard]] constexpr factor_ref factor() const noexcept { return {at}; }
};

/// `times * symbol + plus`, in cells of its own.
struct linear_sum {
  // NOLINTNEXTLINE(modernize-use-default-member-init): it is made of the constructor's arguments
  cell at[2 * header + sizeof(symbol_cells) / sizeof(cell)];

  constexpr linear_sum(cell times, factor_ref symbol, cell plus) noexcept
      : at{2 * header + *symbol.cells, plus, header + *symbol.cells, times} {
    copy_item(at + 2 * header, symbol.cells);
  }

  [[nodiscard]] constexpr sum_ref sum() const noexcept { return {at}; }
};
}  // namespace dimlit::detail
