#pragma once
#include <cstdint>
#include <dimlit/errors/sentence.hpp>
#include <dimlit/symbolic/expressions/cells.hpp>
#include <utility>

namespace dimlit::detail {
/// Why work on expressions had to stop.
struct symbolic_fault {
  errc code{};
  const char* cause = "";
  std::int64_t limit = 0;

  constexpr explicit operator bool() const noexcept { return code != no_error; }

  constexpr void print(auto out) const noexcept {
    out << cause;
    if (limit != 0) out << "; the limit is " << limit;
  }
};

[[nodiscard]] constexpr cell floor_divide(cell a, cell positive) noexcept {
  return a / positive - (a % positive < 0 ? 1 : 0);
}
[[nodiscard]] constexpr cell floor_remainder(cell a, cell positive) noexcept {
  return a % positive + (a % positive < 0 ? positive : 0);
}

/// The greatest common divisor of `start` and the coefficients, without the constant.
[[nodiscard]] constexpr cell common_divisor(const cell* sum, cell start = 0) noexcept {
  for (const cell* term = sum + header; term != sum + *sum; term += *term) {
    for (cell other = term[1]; other != 0;) other = std::exchange(start, other) % other;
  }
  return start < 0 ? -start : start;
}

/// The same, with the constant.
[[nodiscard]] constexpr cell content_of(const cell* sum, cell start = 0) noexcept {
  for (cell other = sum[1]; other != 0;) other = std::exchange(start, other) % other;
  return common_divisor(sum, start);
}

struct long_division {
  const cell* quotient;
  const cell* rest;
};

/// Exact arithmetic on sums, which it keeps on a stack. After a fault the results are well formed but mean nothing.
class polynomials {
 public:
  static constexpr cell capacity = 4 * max_stored_cells;

  symbolic_fault fault{};

  constexpr polynomials() noexcept {
    cells_[0] = header;
    cells_[1] = 0;
  }
  polynomials(const polynomials&) = delete;
  polynomials& operator=(const polynomials&) = delete;

  constexpr const cell* fail(errc code, const char* cause, std::int64_t limit = 0) noexcept {
    if (!fault) fault = {code, cause, limit};
    return zero();
  }

  /// A place on the stack. `keep` drops all that came after it, but for one sum.
  [[nodiscard]] constexpr cell mark() const noexcept { return top_; }
  constexpr void release(cell place) noexcept { top_ = place; }
  constexpr const cell* keep(cell place, const cell* sum) noexcept {
    top_ = place;
    return has_room(*sum) ? finish(copy_item(cells_ + top_, sum)) : zero();
  }
  [[nodiscard]] constexpr const cell* at(cell place) const noexcept { return cells_ + place; }

  [[nodiscard]] constexpr const cell* zero() const noexcept { return cells_; }

  [[nodiscard]] constexpr const cell* constant(cell value) noexcept {
    if (value == INT64_MIN) return overflow();
    if (!has_room(header)) return zero();
    cells_[top_ + 1] = value;
    return finish(cells_ + top_ + header);
  }

  [[nodiscard]] constexpr const cell* of_factor(const cell* factor) noexcept {
    if (!has_room(2 * header + *factor)) return zero();
    cell* const out = cells_ + top_;
    out[1] = 0;
    out[header] = header + *factor;
    out[header + 1] = 1;
    return finish(copy_item(out + 2 * header, factor));
  }

  /// The sum that is just this operation, with no simplifying.
  [[nodiscard]] constexpr const cell* of_operation(cell what, const cell* const* operands, cell count) noexcept {
    cell size = header;
    for (cell i = 0; i != count; ++i) {
      size += *operands[i];
      if (depth_of(operands[i]) == max_operation_depth) {
        return fail(errc::limit_exceeded, "divisions, min and max are nested too deeply", max_operation_depth);
      }
    }
    if (!has_room(size)) return zero();
    cell* end = cells_ + top_ + header;
    end[-1] = what;
    for (cell i = 0; i != count; ++i) end = copy_item(end, operands[i]);
    return of_factor(finish(end));
  }

  [[nodiscard]] constexpr const cell* of_division(cell what, const cell* a, const cell* b) noexcept {
    const cell* const operands[] = {a, b};
    return of_operation(what, operands, 2);
  }

  /// Applies `merge` to the constants, and to the coefficients of like terms. It gets 0 for a missing one.
  [[nodiscard]] constexpr const cell* zip(const cell* a, const cell* b, const auto& merge) noexcept {
    if (!has_room(*a + *b)) return zero();
    cell* end = cells_ + top_ + header;
    end[-1] = merge(a[1], b[1]);
    cell count = 0;
    for (cell i = header, j = header; i != *a || j != *b;) {
      const int order = i == *a ? 1 : j == *b ? -1 : compare_terms(a + i, b + j);
      if (const cell coefficient = merge(order <= 0 ? a[i + 1] : 0, order >= 0 ? b[j + 1] : 0); coefficient != 0) {
        cell* const term = end;
        end = copy_item(term, order <= 0 ? a + i : b + j);
        term[1] = coefficient;
        ++count;
      }
      if (order <= 0) i += a[i];
      if (order >= 0) j += b[j];
    }
    if (count > max_terms) return fail(errc::limit_exceeded, "an expression has too many terms", max_terms);
    return finish(end);
  }

  [[nodiscard]] constexpr const cell* combine(cell a_times, const cell* a, cell b_times, const cell* b) noexcept {
    return zip(a, b, [&](cell left, cell right) {
      if (checked_multiply(left, a_times, left) && checked_multiply(right, b_times, right) &&
          checked_add(left, right, left) && left != INT64_MIN) {
        return left;
      }
      return overflow()[1];
    });
  }

  [[nodiscard]] constexpr const cell* add(const cell* a, const cell* b) noexcept { return combine(1, a, 1, b); }
  [[nodiscard]] constexpr const cell* add(const cell* a, cell b) noexcept { return add(a, constant(b)); }
  [[nodiscard]] constexpr const cell* subtract(const cell* a, const cell* b) noexcept { return combine(1, a, -1, b); }
  [[nodiscard]] constexpr const cell* scale(const cell* a, cell times) noexcept { return combine(times, a, 0, zero()); }

  /// Divides each coefficient and the constant by a positive number, rounding down.
  [[nodiscard]] constexpr const cell* shrink(const cell* a, cell by) noexcept {
    return by == 1 ? a : zip(a, zero(), [by](cell value, cell /*none*/) { return floor_divide(value, by); });
  }

  /// What `shrink` leaves over.
  [[nodiscard]] constexpr const cell* modulo(const cell* a, cell by) noexcept {
    return zip(a, zero(), [by](cell value, cell /*none*/) { return floor_remainder(value, by); });
  }

  /// The least coefficient that the two have for each term, and the lesser constant.
  [[nodiscard]] constexpr const cell* common_part(const cell* a, const cell* b) noexcept {
    return zip(a, b, [](cell left, cell right) { return left < right ? left : right; });
  }

  [[nodiscard]] constexpr const cell* multiply(const cell* a, const cell* b) noexcept {
    if (*a == header) return scale(b, a[1]);
    const cell start = top_;
    const cell* product = b[1] == 0 ? zero() : scale(a, b[1]);
    for (const cell* term = b + header; term != b + *b && !fault; term += *term) {
      product = keep(start, combine(1, product, term[1], times_factors(a, term)));
    }
    return product;
  }

  /// `sum` as `quotient * factor + rest`, where no term of the rest has the factor.
  [[nodiscard]] constexpr long_division factor_out(const cell* sum, const cell* factor) noexcept {
    const cell* const whole = of_factor(factor);
    return fault ? long_division{zero(), sum} : divide(sum, whole);
  }

  /// Long division, by a sum that is not a constant.
  [[nodiscard]] constexpr long_division divide(const cell* a, const cell* b) noexcept {
    const cell start = top_;
    const cell* quotient = zero();
    const cell* rest = a;
    for (const cell* term = rest + header; term != rest + *rest && !fault;) {
      const cell* const next = divide_terms(term, b + header);
      if (is_constant(next, 0)) {
        term += *term;
        continue;
      }
      quotient = keep(start, add(quotient, next));
      rest = subtract(a, multiply(quotient, b));
      term = rest + header;
    }
    return {quotient, rest};
  }

 private:
  constexpr const cell* overflow() noexcept {
    return fail(errc::overflow, "a number in an expression overflows 64 bits");
  }

  [[nodiscard]] constexpr bool has_room(cell size) noexcept {
    if (size <= capacity - top_) return true;
    fail(errc::limit_exceeded, "the expressions take too many bytes to work on", capacity * 8);
    return false;
  }

  /// Takes the item that was written on top of the stack.
  constexpr const cell* finish(const cell* end) noexcept {
    cell* const item = cells_ + top_;
    *item = end - item;
    top_ += *item;
    return item;
  }

  // NOLINTNEXTLINE(misc-no-recursion): to `max_operation_depth`
  [[nodiscard]] static constexpr cell depth_of(const cell* sum) noexcept {
    cell depth = 0;
    for (const cell* term = sum + header; term != sum + *sum; term += *term) {
      for (const cell* factor = term + header; factor != term + *term; factor += *factor) {
        for (const cell* inner = factor + header; !is_symbol(factor) && inner != factor + *factor; inner += *inner) {
          depth = larger(depth, depth_of(inner) + 1);
        }
      }
    }
    return depth;
  }

  /// `sum` times a term without its coefficient.
  [[nodiscard]] constexpr const cell* times_factors(const cell* sum, const cell* by) noexcept {
    cell* const out = cells_ + top_;
    cell* end = out + header;
    for (cell next = header; next <= *sum;) {
      const cell last[] = {header, sum[1]};  // The constant, as a term with no factors.
      const cell* const term = next == *sum ? last : sum + next;
      next += *term;
      if (!has_room(end - out + *term + *by)) return zero();
      if (term[1] == 0) continue;
      end[0] = *term + *by - header;
      end[1] = term[1];
      end += header;
      for (cell i = header, j = header; i != *term || j != *by;) {
        const bool is_first = j == *by || (i != *term && compare_factors(term + i, by + j) <= 0);
        end = copy_item(end, is_first ? term + i : by + j);
        is_first ? i += term[i] : j += by[j];
      }
    }
    out[1] = 0;
    return finish(end);
  }

  /// Their quotient, or 0 if it is not whole.
  [[nodiscard]] constexpr const cell* divide_terms(const cell* a, const cell* b) noexcept {
    if (a[1] % b[1] != 0 || *a < *b || !has_room(header + *a)) return zero();
    cell* const out = cells_ + top_;
    cell* end = out + 2 * header;
    cell j = header;
    for (const cell* factor = a + header; factor != a + *a; factor += *factor) {
      if (j != *b && same_item(factor, b + j)) {
        j += *factor;
      } else {
        end = copy_item(end, factor);
      }
    }
    if (j != *b) return zero();
    if (*a == *b) return constant(a[1] / b[1]);
    out[1] = 0;
    out[header] = end - out - header;
    out[header + 1] = a[1] / b[1];
    return finish(end);
  }

  cell cells_[capacity];
  cell top_ = header;
};
}  // namespace dimlit::detail
