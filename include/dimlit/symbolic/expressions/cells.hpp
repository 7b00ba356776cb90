#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/text_ref.hpp>

// An expression is a run of 64-bit cells. Each item starts with its own size, so `at += *at` steps to the next:
//   sum     size, constant, terms...
//   term    size, coefficient, factors...
//   factor  size, the characters of a symbol; or size, an operation, sums...
// Terms and factors are sorted, so equal polynomials have equal cells. No factor is ever negative.
// The loops are over plain pointers because the compiler interprets them, and pays for every call.
namespace dimlit {
/// The most characters in a symbol.
inline constexpr std::size_t max_symbol_size = 63;

/// The most symbols in one symbolic shape, or in the operands of one call.
inline constexpr std::size_t max_symbols = 32;

/// The most conditions on a symbolic shape, not counting the bounds of single symbols.
inline constexpr std::size_t max_conditions = 32;

namespace detail {
using cell = std::int64_t;

inline constexpr cell max_terms = 64;
inline constexpr cell max_operation_depth = 8;
inline constexpr cell max_alternatives = 16;  ///< Of one `min` or `max`.
inline constexpr cell max_stored_cells = 1024;

/// The cells of an item that come before its parts.
inline constexpr cell header = 2;

// No symbol starts with a cell this large.
inline constexpr cell quotient_of = INT64_MAX - 3;
inline constexpr cell remainder_of = INT64_MAX - 2;
inline constexpr cell min_of = INT64_MAX - 1;
inline constexpr cell max_of = INT64_MAX;

[[nodiscard]] constexpr bool is_symbol(const cell* factor) noexcept { return factor[1] < quotient_of; }
[[nodiscard]] constexpr bool is_extreme(const cell* factor) noexcept { return factor[1] >= min_of; }
[[nodiscard]] constexpr bool is_constant(const cell* sum) noexcept { return *sum == header; }
[[nodiscard]] constexpr bool is_constant(const cell* sum, cell value) noexcept {
  return *sum == header && sum[1] == value;
}

/// Whether a sum has just one term, or a term just one factor.
[[nodiscard]] constexpr bool has_one_part(const cell* item) noexcept {
  return *item != header && *item == header + item[header];
}

/// Whether a sum is a multiple of one factor, plus a constant.
[[nodiscard]] constexpr bool has_one_factor(const cell* sum) noexcept {
  return has_one_part(sum) && has_one_part(sum + header);
}
[[nodiscard]] constexpr const cell* first_factor(const cell* sum) noexcept { return sum + 2 * header; }
[[nodiscard]] constexpr cell first_coefficient(const cell* sum) noexcept { return sum[header + 1]; }

/// Whether a sum is one factor and nothing else.
[[nodiscard]] constexpr bool is_bare_factor(const cell* sum) noexcept {
  return sum[1] == 0 && has_one_factor(sum) && first_coefficient(sum) == 1;
}

/// Whether a sum is `-(a % b)`, which is at least 0 only if `b` divides `a`.
[[nodiscard]] constexpr bool states_multiple(const cell* sum) noexcept {
  return sum[1] == 0 && has_one_factor(sum) && first_coefficient(sum) == -1 && first_factor(sum)[1] == remainder_of;
}

[[nodiscard]] constexpr const cell* dividend_of(const cell* factor) noexcept { return factor + header; }
[[nodiscard]] constexpr const cell* divisor_of(const cell* factor) noexcept { return factor + header + factor[header]; }

/// Returns the end of the copy. The two may overlap if `to` comes first.
constexpr cell* copy_item(cell* to, const cell* item) noexcept {
  const cell size = *item;
  for (cell i = 0; i != size; ++i) to[i] = item[i];
  return to + size;
}

[[nodiscard]] constexpr bool same_item(const cell* a, const cell* b) noexcept {
  for (cell i = 0; i != *a; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

/// Negative if `a` comes first. Symbols come in alphabetical order, and before operations.
[[nodiscard]] constexpr int compare_factors(const cell* a, const cell* b) noexcept {
  for (cell i = 1; i != *a && i != *b; ++i) {
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return *a == *b ? 0 : *a < *b ? -1 : 1;
}

/// Orders terms by their factors, the highest degree first. Multiplying two terms by a third keeps their order.
[[nodiscard]] constexpr int compare_terms(const cell* a, const cell* b) noexcept {
  int order = 0;
  cell i = header;
  cell j = header;
  for (; i != *a && j != *b; i += a[i], j += b[j]) {
    if (order == 0) order = compare_factors(a + i, b + j);
  }
  return i != *a ? -1 : j != *b ? 1 : order;
}

/// Orders sums by their terms, so that a constant comes last.
[[nodiscard]] constexpr bool sum_precedes(const cell* a, const cell* b) noexcept {
  cell i = header;
  cell j = header;
  for (; i != *a && j != *b; i += a[i], j += b[j]) {
    if (const int order = compare_terms(a + i, b + j); order != 0) return order < 0;
    if (a[i + 1] != b[j + 1]) return a[i + 1] > b[j + 1];
  }
  return i != *a || (j == *b && a[1] < b[1]);
}

/// Whether `test` holds for any factor, at any depth.
// NOLINTNEXTLINE(misc-no-recursion): to `max_operation_depth`
[[nodiscard]] constexpr bool any_factor(const cell* sum, const auto& test) noexcept {
  for (const cell* term = sum + header; term != sum + *sum; term += *term) {
    for (const cell* factor = term + header; factor != term + *term; factor += *factor) {
      if (test(factor)) return true;
      if (factor[1] < quotient_of) continue;
      for (const cell* inner = factor + header; inner != factor + *factor; inner += *inner) {
        if (any_factor(inner, test)) return true;
      }
    }
  }
  return false;
}

[[nodiscard]] constexpr bool mentions(const cell* sum, const cell* wanted) noexcept {
  return any_factor(sum, [wanted](const cell* factor) { return same_item(wanted, factor); });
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
};
}  // namespace detail
}  // namespace dimlit
