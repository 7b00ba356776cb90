#pragma once
#include <cstdint>
#include <dimlit/symbolic/expressions/fault.hpp>
#include <dimlit/symbolic/expressions/sums.hpp>
#include <utility>

namespace dimlit::detail {
[[nodiscard]] constexpr cell floor_divide(cell a, cell positive) noexcept {
  return a / positive - (a % positive < 0 ? 1 : 0);
}
[[nodiscard]] constexpr cell floor_remainder(cell a, cell positive) noexcept {
  return a % positive + (a % positive < 0 ? positive : 0);
}

/// The greatest common divisor of `start` and the coefficients, without the constant.
[[nodiscard]] constexpr cell common_divisor(sum_ref sum, cell start = 0) noexcept {
  for (const monomial_ref monomial : sum.monomials()) {
    for (cell other = monomial.coefficient(); other != 0;) other = std::exchange(start, other) % other;
  }
  return start < 0 ? -start : start;
}

/// The same, with the constant.
[[nodiscard]] constexpr cell content_of(sum_ref sum, cell start = 0) noexcept {
  for (cell other = sum.constant(); other != 0;) other = std::exchange(start, other) % other;
  return common_divisor(sum, start);
}

struct long_division {
  sum_ref quotient;
  sum_ref rest;
};

/// A sum as `times * factor + rest`. `times` is 0 if there is no such factor.
struct lone_factor {
  cell times;
  factor_ref factor;
  sum_ref rest;
};

/// Exact arithmetic on sums, which it keeps on a stack. It alone writes their cells. After a fault the results are well
/// formed but mean nothing.
class polynomials {
 public:
  constexpr polynomials(symbolic_fault& fault, cell* cells, cell capacity) noexcept
      : fault_(fault), cells_(cells), capacity_(capacity) {
    cells_[0] = header;
    cells_[1] = 0;
  }
  polynomials(const polynomials&) = delete;
  polynomials& operator=(const polynomials&) = delete;

  /// A place on the stack. `keep` drops all that came after it, but for one sum.
  [[nodiscard]] constexpr cell mark() const noexcept { return top_; }
  constexpr void release(cell place) noexcept { top_ = place; }
  constexpr sum_ref keep(cell place, sum_ref sum) noexcept {
    top_ = place;
    return has_room(*sum.cells) ? finish(copy_item(cells_ + top_, sum.cells)) : zero();
  }
  /// Makes all that follows the item at `place` a part of it.
  [[nodiscard]] constexpr const cell* enclose(cell place) noexcept {
    return fault_ ? cells_ : finish(cells_ + std::exchange(top_, place)).cells;
  }

  [[nodiscard]] constexpr cell place_of(sum_ref kept) const noexcept { return kept.cells - cells_; }
  [[nodiscard]] constexpr sum_ref at(cell place) const noexcept { return {cells_ + place}; }

  [[nodiscard]] constexpr sum_ref zero() const noexcept { return {cells_}; }

  [[nodiscard]] constexpr sum_ref constant(cell value) noexcept {
    if (value == INT64_MIN) return overflow();
    if (!has_room(header)) return zero();
    cells_[top_ + 1] = value;
    return finish(cells_ + top_ + header);
  }

  [[nodiscard]] constexpr sum_ref of_factor(factor_ref factor) noexcept {
    if (!has_room(2 * header + *factor.cells)) return zero();
    cell* const out = cells_ + top_;
    out[1] = 0;
    out[header] = header + *factor.cells;
    out[header + 1] = 1;
    return finish(copy_item(out + 2 * header, factor.cells));
  }

  /// The sum that is just this operation, with no simplifying.
  [[nodiscard]] constexpr sum_ref of_operation(factor_op what, const sum_ref* operands, cell count) noexcept {
    cell size = header;
    for (cell i = 0; i != count; ++i) {
      size += operands[i].size();
      if (depth_of(operands[i]) == max_operation_depth) {
        return fail(errc::limit_exceeded, "divisions, min and max are nested too deeply", max_operation_depth);
      }
    }
    if (!has_room(size)) return zero();
    cell* end = cells_ + top_ + header;
    end[-1] = static_cast<cell>(what);
    for (cell i = 0; i != count; ++i) end = copy_item(end, operands[i].cells);
    return of_factor({finish(end).cells});
  }

  [[nodiscard]] constexpr sum_ref of_operation(factor_op what, sum_ref a, sum_ref b) noexcept {
    const sum_ref operands[] = {a, b};
    return of_operation(what, operands, 2);
  }

  /// Applies `merge` to the constants, and to the coefficients of like monomials. It gets 0 for a missing one.
  [[nodiscard]] constexpr sum_ref zip(sum_ref left, sum_ref right, const auto& merge) noexcept {
    const cell* const a = left.cells;
    const cell* const b = right.cells;
    if (!has_room(*a + *b)) return zero();
    cell* end = cells_ + top_ + header;
    end[-1] = merge(a[1], b[1]);
    cell count = 0;
    for (cell i = header, j = header; i != *a || j != *b;) {
      const int order = i == *a ? 1 : j == *b ? -1 : compare_monomials({a + i}, {b + j});
      if (const cell coefficient = merge(order <= 0 ? a[i + 1] : 0, order >= 0 ? b[j + 1] : 0); coefficient != 0) {
        cell* const monomial = end;
        end = copy_item(monomial, order <= 0 ? a + i : b + j);
        monomial[1] = coefficient;
        ++count;
      }
      if (order <= 0) i += a[i];
      if (order >= 0) j += b[j];
    }
    if (count > max_monomials) return fail(errc::limit_exceeded, "an expression has too many terms", max_monomials);
    return finish(end);
  }

  /// `a_times * a + b_times * b`.
  [[nodiscard]] constexpr sum_ref combine(cell a_times, sum_ref a, cell b_times, sum_ref b) noexcept {
    return zip(a, b, [&](cell left, cell right) {
      if (checked_multiply(left, a_times, left) && checked_multiply(right, b_times, right) &&
          checked_add(left, right, left) && left != INT64_MIN) {
        return left;
      }
      return overflow().constant();
    });
  }

  [[nodiscard]] constexpr sum_ref add(sum_ref a, sum_ref b) noexcept { return combine(1, a, 1, b); }
  [[nodiscard]] constexpr sum_ref add(sum_ref a, cell b) noexcept { return combine(1, a, 1, constant(b)); }
  [[nodiscard]] constexpr sum_ref subtract(sum_ref a, sum_ref b) noexcept { return combine(1, a, -1, b); }
  [[nodiscard]] constexpr sum_ref scale(sum_ref a, cell times) noexcept { return combine(times, a, 0, zero()); }

  /// Divides each coefficient and the constant by a positive number, rounding down.
  [[nodiscard]] constexpr sum_ref shrink(sum_ref a, cell by) noexcept {
    return by == 1 ? a : zip(a, zero(), [by](cell value, cell /*none*/) { return floor_divide(value, by); });
  }

  /// What `shrink` leaves over.
  [[nodiscard]] constexpr sum_ref modulo(sum_ref a, cell by) noexcept {
    return zip(a, zero(), [by](cell value, cell /*none*/) { return floor_remainder(value, by); });
  }

  /// The least coefficient that the two have for each monomial, and the lesser constant.
  [[nodiscard]] constexpr sum_ref common_part(sum_ref a, sum_ref b) noexcept {
    return zip(a, b, [](cell left, cell right) { return left < right ? left : right; });
  }

  [[nodiscard]] constexpr sum_ref multiply(sum_ref a, sum_ref b) noexcept {
    if (a.is_constant()) return scale(b, a.constant());
    const cell start = top_;
    sum_ref product = b.constant() == 0 ? zero() : scale(a, b.constant());
    for (const monomial_ref monomial : b.monomials()) {
      if (fault_) break;
      product = keep(start, combine(1, product, monomial.coefficient(), times_factors(a.cells, monomial.cells)));
    }
    return product;
  }

  /// The sum with `replace(factor)` in place of each factor.
  // NOLINTNEXTLINE(misc-no-recursion): to `max_operation_depth`
  [[nodiscard]] constexpr sum_ref with_factors(sum_ref sum, const auto& replace) noexcept {
    const cell start = top_;
    sum_ref total = constant(sum.constant());
    for (const monomial_ref monomial : sum.monomials()) {
      if (fault_) break;
      sum_ref product = constant(monomial.coefficient());
      for (const factor_ref factor : monomial.factors()) {
        const cell before = top_;
        product = keep(before, multiply(product, keep(before, replace(factor))));
      }
      total = keep(start, add(total, product));
    }
    return total;
  }

  /// `sum` as `quotient * factor + rest`, where no monomial of the rest has the factor.
  [[nodiscard]] constexpr long_division factor_out(sum_ref sum, factor_ref factor) noexcept {
    const sum_ref whole = of_factor(factor);
    return fault_ ? long_division{zero(), sum} : divide(sum, whole);
  }

  /// The first monomial that has a single factor and passes `test(coefficient, factor)`.
  [[nodiscard]] constexpr lone_factor find_lone(sum_ref sum, const auto& test) noexcept {
    for (const monomial_ref monomial : sum.monomials()) {
      const factor_ref factor = monomial.first_factor();
      if (monomial.has_one_factor() && test(monomial.coefficient(), factor)) {
        return {monomial.coefficient(), factor, combine(1, sum, -monomial.coefficient(), of_factor(factor))};
      }
    }
    return {0, {}, sum};
  }

  /// Long division, by a sum that is not a constant.
  [[nodiscard]] constexpr long_division divide(sum_ref a, sum_ref b) noexcept {
    const cell start = top_;
    long_division found{zero(), a};
    for (items<monomial_ref> left = a.monomials(); left.first != left.last && !fault_;) {
      const sum_ref next = divide_monomials(left.first, b.first_monomial().cells);
      if (next.is(0)) {
        ++left;
        continue;
      }
      found.quotient = keep(start, add(found.quotient, next));
      found.rest = subtract(a, multiply(found.quotient, b));
      left = found.rest.monomials();
    }
    return found;
  }

 private:
  constexpr sum_ref fail(errc code, const char* cause, std::int64_t limit = 0) noexcept {
    fault_.report(code, cause, limit);
    return zero();
  }

  constexpr sum_ref overflow() noexcept { return fail(errc::overflow, "a number in an expression overflows 64 bits"); }

  [[nodiscard]] constexpr bool has_room(cell size) noexcept {
    if (size <= capacity_ - top_) return true;
    fault_.ran_out_of_cells = true;
    fail(errc::limit_exceeded, "the expressions take too many bytes to work on", capacity_ * 8);
    return false;
  }

  /// Takes the item that was written on top of the stack.
  constexpr sum_ref finish(const cell* end) noexcept {
    cell* const item = cells_ + top_;
    *item = end - item;
    top_ += *item;
    return {item};
  }

  // NOLINTNEXTLINE(misc-no-recursion): to `max_operation_depth`
  [[nodiscard]] static constexpr cell depth_of(sum_ref sum) noexcept {
    cell depth = 0;
    for (const monomial_ref monomial : sum.monomials()) {
      for (const factor_ref factor : monomial.factors()) {
        if (factor.is_symbol()) continue;
        for (const sum_ref operand : factor.operands()) depth = larger(depth, depth_of(operand) + 1);
      }
    }
    return depth;
  }

  /// A sum times the factors of the monomial `by`.
  [[nodiscard]] constexpr sum_ref times_factors(const cell* sum, const cell* by) noexcept {
    cell* const out = cells_ + top_;
    cell* end = out + header;
    for (cell next = header; next <= *sum;) {
      const cell last[] = {header, sum[1]};  // The constant, as a monomial with no factors.
      const cell* const monomial = next == *sum ? last : sum + next;
      next += *monomial;
      if (!has_room(end - out + *monomial + *by)) return zero();
      if (monomial[1] == 0) continue;
      end[0] = *monomial + *by - header;
      end[1] = monomial[1];
      end += header;
      for (cell i = header, j = header; i != *monomial || j != *by;) {
        const bool is_first = j == *by || (i != *monomial && compare_factors({monomial + i}, {by + j}) <= 0);
        end = copy_item(end, is_first ? monomial + i : by + j);
        is_first ? i += monomial[i] : j += by[j];
      }
    }
    out[1] = 0;
    return finish(end);
  }

  /// Their quotient, or 0 if it is not whole.
  [[nodiscard]] constexpr sum_ref divide_monomials(const cell* a, const cell* b) noexcept {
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

  symbolic_fault& fault_;
  cell* cells_;
  cell capacity_;
  cell top_ = header;
};
}  // namespace dimlit::detail
