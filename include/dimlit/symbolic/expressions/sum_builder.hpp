#pragma once
#include <cstddef>
#include <dimlit/symbolic/reasoning/workspace.hpp>
#include <dimlit/syntax/expression_reader.hpp>

namespace dimlit::detail {
/// Turns what an `expression_reader` reads into a sum. Values are fractions until something rounds them.
class sum_builder {
 public:
  constexpr sum_builder(workspace& work, scanner& in, cell least) noexcept
      : work_(work), in_(in), least_(least), one_(work.sums.constant(1)) {}

  struct fraction {
    sum_ref above;
    sum_ref below;   ///< Positive.
    cell place = 0;  ///< Where its sums start on the workspace's stack.
  };

  /// An expression, which may be in quotation marks. If its value must be whole, that may become a condition.
  [[nodiscard]] constexpr fraction read(bool is_whole) noexcept {
    in_.skip_space();
    const bool is_quoted = in_.take_quote();
    const std::size_t start = in_.at;
    if (in_.peek() == '?') refuse_unknown(start, 1);
    const cell place = work_.sums.mark();
    count_ = 0;
    if (!expression_reader<sum_builder>{in_, *this}.read()) return {work_.sums.zero(), one_};
    const fraction value = is_whole ? fraction{work_.sums.keep(place, whole(stack_[0])), one_} : stack_[0];
    blame({in_.text + start, in_.at - start});
    if (!is_quoted) return value;
    in_.skip_space();
    if (!in_.take_quote()) in_.expected("expected a sign or the closing quote but found");
    return value;
  }

  [[nodiscard]] constexpr sum_ref read() noexcept { return read(true).above; }

  constexpr void number(cell value) noexcept { push(work_.sums.constant(value)); }

  constexpr void symbol(text_ref name) noexcept {
    const std::size_t start = in_.at - name.size;
    if (name.size > max_symbol_size) {
      in_.fail({errc::limit_exceeded, "too many characters in the symbol", "; the limit is ", start, name.size,
                max_symbol_size});
    } else if (name == text_ref{"None", 4} || name == text_ref{"_", 1}) {
      refuse_unknown(start, name.size);
    } else if (name == text_ref{"where", 5} || name == text_ref{"and", 3}) {
      in_.fail({errc::syntax, "expected a number or a symbol but found", "", start, name.size});
    }
    const symbol_cells cells{name};
    work_.known.declare(cells.factor(), least_);
    push(work_.sums.of_factor(cells.factor()));
  }

  constexpr void apply(op what) noexcept {
    const fraction b = stack_[count_ - 1];
    if (what < op::negate) --count_;
    fraction& a = stack_[count_ - 1];
    if (work_.fault || in_.fault.cause != nullptr) return;
    // The two parts go through the top of the stack, so that neither is written over before it has moved.
    const fraction made = applied(what, a, b);
    const bool is_whole = made.below.is(1);
    const sum_ref above = is_whole ? made.above : work_.sums.keep(work_.sums.mark(), made.above);
    const sum_ref below = is_whole ? one_ : work_.sums.keep(work_.sums.mark(), made.below);
    a.above = work_.sums.keep(a.place, above);
    a.below = is_whole ? one_ : work_.sums.keep(work_.sums.mark(), below);
  }

  constexpr void refuse_unknown(std::size_t start, std::size_t size) noexcept {
    in_.fail({errc::unknown_extent, "found the unknown extent", "; write a symbol for it", start, size});
  }

 private:
  constexpr void push(sum_ref sum) noexcept {
    stack_[count_++] = {sum, one_, work_.sums.mark() - (work_.fault ? 0 : sum.size())};
  }

  constexpr void blame(text_ref text) noexcept {
    if (problem_[0] == '\0') return;
    in_.fail({errc::invalid_argument, problem_, "", static_cast<std::size_t>(text.data - in_.text), text.size});
  }

  [[nodiscard]] constexpr sum_ref whole(const fraction& value) noexcept {
    if (value.below.is(1)) return value.above;
    if (!work_.conditions.require_multiple(value.above, value.below)) problem_ = "a fraction is never whole in";
    return work_.forms.quotient(value.above, value.below);
  }

  [[nodiscard]] constexpr sum_ref rounded_down(sum_ref above, sum_ref below) noexcept {
    return work_.conditions.apply(&simplifier::quotient, above, below, true);
  }

  /// Both over one denominator.
  [[nodiscard]] constexpr fraction aligned(const fraction& a, const fraction& b, const auto& combine) noexcept {
    if (a.below == b.below) return {combine(a.above, b.above), a.below};
    return {combine(work_.sums.multiply(a.above, b.below), work_.sums.multiply(b.above, a.below)),
            work_.sums.multiply(a.below, b.below)};
  }

  [[nodiscard]] constexpr fraction divided(const fraction& a, const fraction& b) noexcept {
    const sum_ref above = work_.sums.multiply(a.above, b.below);
    const sum_ref below = work_.sums.multiply(a.below, b.above);
    if (work_.conditions.is_negative_divisor(below)) return {work_.sums.scale(above, -1), work_.sums.scale(below, -1)};
    return {above, below};
  }

  [[nodiscard]] constexpr fraction power_of(const fraction& a, sum_ref exponent) noexcept {
    fraction power{one_, one_};
    if (!exponent.is_constant() || exponent.constant() < 0 || exponent.constant() > max_stored_cells) {
      problem_ = "an exponent is no number from 0 to 1024 in";
      return power;
    }
    const sum_ref parts[] = {a.above, a.below};
    sum_ref powers[] = {one_, one_};
    for (std::size_t part = 0; part != 2; ++part) {
      const cell place = work_.sums.mark();
      for (cell i = 0; i != exponent.constant() && !work_.fault; ++i) {
        powers[part] = work_.sums.keep(place, work_.sums.multiply(powers[part], parts[part]));
      }
    }
    return {powers[0], powers[1]};
  }

  // NOLINTNEXTLINE(misc-no-recursion): once, to round a quotient
  [[nodiscard]] constexpr fraction applied(op what, const fraction& a, const fraction& b) noexcept {
    workspace& work = work_;
    switch (what) {
      case op::add:
        return aligned(a, b, [&](sum_ref x, sum_ref y) { return work.sums.add(x, y); });
      case op::subtract:
        return aligned(a, b, [&](sum_ref x, sum_ref y) { return work.sums.subtract(x, y); });
      case op::remainder:
        return aligned(a, b, [&](sum_ref x, sum_ref y) { return work.conditions.floor_remainder(x, y); });
      case op::min:
        return aligned(a, b, [&](sum_ref x, sum_ref y) { return work.conditions.least_of(x, y); });
      case op::max:
        return aligned(a, b, [&](sum_ref x, sum_ref y) { return work.conditions.greatest_of(x, y); });
      case op::multiply:
        return {work.sums.multiply(a.above, b.above), work.sums.multiply(a.below, b.below)};
      case op::divide:
        return divided(a, b);
      case op::floor_divide:
        return applied(op::floor, divided(a, b), b);
      case op::ceil_divide:
        return applied(op::ceiling, divided(a, b), b);
      case op::power:
        return power_of(a, whole(b));
      case op::floor:
        return {rounded_down(a.above, a.below), one_};
      case op::ceiling:
        return {work.conditions.apply(&simplifier::quotient_up, a.above, a.below, true), one_};
      case op::truncate: {
        const sum_ref above = work.conditions.greatest_of(a.above, work.sums.zero());
        const sum_ref below = work.sums.subtract(above, a.above);
        return {work.sums.subtract(rounded_down(above, a.below), rounded_down(below, a.below)), one_};
      }
      case op::magnitude:
        return {work.conditions.greatest_of(a.above, work.sums.scale(a.above, -1)), a.below};
      default:
        return {work.sums.scale(a.above, -1), a.below};
    }
  }

  workspace& work_;
  scanner& in_;
  cell least_;
  sum_ref one_;
  const char* problem_ = "";
  fraction stack_[max_pending_ops + 2];
  std::size_t count_ = 0;
};
}  // namespace dimlit::detail
