#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/extent.hpp>
#include <dimlit/engine/program.hpp>
#include <dimlit/support/integer.hpp>

namespace dimlit::detail {
template <class Number>
class interval_arithmetic;

/// A number known to lie in a range.
struct interval {
  using arithmetic = interval_arithmetic<interval>;
  /// The room in a rule's lists of a mapping's dimensions and modes. It decides how much stack the rule takes.
  static constexpr std::size_t most_axes = 8;
  static constexpr std::size_t most_modes = 12;

  std::int64_t least;
  std::int64_t most;
  int node;  ///< What computes it at run time, if it is being traced.

  interval() = default;
  constexpr interval(std::int64_t value) noexcept : least(value), most(value), node(no_node) {}
  constexpr interval(std::int64_t low, std::int64_t high, int source) noexcept : least(low), most(high), node(source) {}

  [[nodiscard]] constexpr bool known() const noexcept { return least == most; }
  /// Of a number that is known. Of any other, it is the least that it can be.
  [[nodiscard]] constexpr std::int64_t value() const noexcept { return least; }
  [[nodiscard]] constexpr std::int64_t highest() const noexcept { return most; }
  [[nodiscard]] constexpr bool is_positive() const noexcept { return least > 0; }
  [[nodiscard]] constexpr bool is(std::int64_t value) const noexcept { return least == value && most == value; }
  [[nodiscard]] constexpr bool may_be(std::int64_t value) const noexcept { return least <= value && value <= most; }

  constexpr void print(auto out) const noexcept { known() ? out << least : out << "?"; }
};

/// The same, with more room.
template <std::size_t Axes>
struct roomy_interval : interval {
  using arithmetic = interval_arithmetic<roomy_interval>;
  static constexpr std::size_t most_axes = Axes;
  static constexpr std::size_t most_modes = 2 * Axes;

  using interval::interval;
  roomy_interval() = default;
};

/// Where a run on intervals records what it cannot decide.
struct tracing {
  program* steps = nullptr;
  int failing_check = -1;  ///< Set to learn a check's sentence: the recorded check with this index then fails.
};

/// Arithmetic on intervals. What the ranges decide is computed, and a check that no value could pass returns false; the
/// rest is recorded if there is a program. Ranges also show which overflow checks a program can do without.
template <class Number>
class interval_arithmetic {
 public:
  static constexpr bool words_failures = true;
  static constexpr bool has_expressions = false;

  constexpr explicit interval_arithmetic(tracing trace) noexcept : steps_(trace.steps), failing_(trace.failing_check) {}

  [[nodiscard]] constexpr bool failed() const noexcept { return failed_; }
  [[nodiscard]] constexpr bool has_failed_on_purpose() const noexcept { return failed_ && failing_ >= 0; }
  /// Only the compiler traces, so a program holds none of the code for it.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool is_tracing() const noexcept {
    return std::is_constant_evaluated() && steps_ != nullptr;
  }

  [[nodiscard]] constexpr const program& steps() const noexcept { return *steps_; }

  [[nodiscard]] static constexpr Number unknown(std::int64_t least) noexcept { return {least, INT64_MAX, no_node}; }

  [[nodiscard]] constexpr Number unknown_extent(const shape_ref& shape, std::size_t axis) const noexcept {
    if (!is_tracing()) return {0, INT64_MAX / shape.known_product(), no_node};
    return input(0, shape.first_node + static_cast<int>(shape.unknowns_among(axis)));
  }

  /// A program's input, or `value` if there is no node.
  [[nodiscard]] constexpr Number input(std::int64_t value, int node) const noexcept {
    if (!is_tracing() || node == no_node) return value;
    const detail::node& source = steps_->nodes[node < steps_->capacity ? node : 0];
    return {source.least, source.most, node < steps_->capacity ? node : 0};
  }

  /// What the result's type says of a number: its value, or `dynamic` if the result must store it.
  [[nodiscard]] constexpr std::int64_t output(const Number& a) noexcept {
    if (a.known()) return a.least;
    if (is_tracing()) steps_->outputs[steps_->output_count++] = a.node;
    return dynamic;
  }

  /// One of the numbers that were not known when they were output, and that are not negative.
  [[nodiscard]] constexpr Number nth_output(std::size_t place, std::int64_t most) const noexcept {
    if (!is_tracing()) return {0, most, no_node};
    const Number found = input(0, steps_->outputs[place]);
    return {detail::larger(found.least, 0), smaller(found.most, most), found.node};
  }

  /// The same number, of which the compiler is to know only this range: it makes nothing static and proves no mistake.
  [[nodiscard]] constexpr Number at_run_time(const Number& a, std::int64_t least, std::int64_t most) noexcept {
    return !is_tracing() ? a : Number{least, most, node_of(a)};
  }

  // These leave `a` as it is if they overflow.

  [[nodiscard]] constexpr bool try_add(Number& a, const Number& b) noexcept {
    std::int64_t least = 0;
    std::int64_t most = 0;
    const bool least_fits = checked_add(a.least, b.least, least);
    const bool most_fits = checked_add(a.most, b.most, most);
    if ((!least_fits && a.least > 0) || (!most_fits && a.most < 0)) return false;
    if (!least_fits || !most_fits) {
      return check_giving(operation::checked_add, least_fits ? least : INT64_MIN, most_fits ? most : INT64_MAX, a, b);
    }
    a = a.is(0) ? b : b.is(0) ? a : record(operation::add, least, most, a, b);
    return true;
  }

  /// For intervals that are not negative.
  [[nodiscard]] constexpr bool try_multiply(Number& a, const Number& b) noexcept {
    std::int64_t least = 0;
    std::int64_t most = 0;
    if (!checked_multiply(a.least, b.least, least)) return false;
    if (!checked_multiply(a.most, b.most, most))
      return check_giving(operation::checked_multiply, least, INT64_MAX, a, b);
    a = a.is(1) ? b : b.is(1) ? a : record(operation::multiply, least, most, a, b);
    return true;
  }

  // For results that the caller knows to lie between `-bound` and `bound`, and so need no check.

  [[nodiscard]] constexpr Number add_within(const Number& a, const Number& b, std::int64_t bound) noexcept {
    if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
    std::int64_t least = 0;
    std::int64_t most = 0;
    return record(operation::add, checked_add(a.least, b.least, least) ? detail::larger(least, -bound) : -bound,
                  checked_add(a.most, b.most, most) ? smaller(most, bound) : bound, a, b);
  }

  [[nodiscard]] constexpr Number multiply_within(const Number& a, const Number& b, std::int64_t bound) noexcept {
    if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
    const Number range = product_range(a, b);
    return record(operation::multiply, detail::larger(range.least, -bound), smaller(range.most, bound), a, b);
  }

  [[nodiscard]] constexpr Number saturating_multiply(const Number& a, const Number& b) noexcept {
    if (b.is(1) && a.least != INT64_MIN) return a;
    const Number range = product_range(a, b);
    const bool fits = range.least > -INT64_MAX && range.most < INT64_MAX;
    return record(fits ? operation::multiply : operation::saturating_multiply, range.least, range.most, a, b);
  }

  /// For intervals that are not negative.
  [[nodiscard]] constexpr Number subtract(const Number& a, const Number& b) noexcept {
    return b.is(0) ? a : record(operation::subtract, a.least - b.most, a.most - b.least, a, b);
  }

  // For `a` >= 0 and `b` > 0.

  [[nodiscard]] constexpr Number divide_down(const Number& a, const Number& b) noexcept {
    return b.is(1) ? a : record(operation::divide_down, a.least / b.most, a.most / b.least, a, b);
  }

  [[nodiscard]] constexpr Number divide_up(const Number& a, const Number& b) noexcept {
    if (b.is(1)) return a;
    return record(operation::divide_up, detail::divide_up(a.least, b.most), detail::divide_up(a.most, b.least), a, b);
  }

  [[nodiscard]] constexpr Number remainder(const Number& a, const Number& b) noexcept {
    if (a.most < b.least) return a;
    if (a.known() && b.known()) return a.least % b.least;
    return record(operation::remainder, 0, b.most - 1, a, b);
  }

  /// For an interval above INT64_MIN.
  [[nodiscard]] constexpr Number magnitude(const Number& a) noexcept {
    if (a.least >= 0) return a;
    return record(operation::magnitude, a.most < 0 ? -a.most : 0, detail::larger(a.most, -a.least), a, a);
  }

  [[nodiscard]] constexpr Number larger(const Number& a, const Number& b) noexcept {
    if (a.least >= b.most || b.least >= a.most) return a.least >= b.most ? a : b;
    return record(operation::larger, detail::larger(a.least, b.least), detail::larger(a.most, b.most), a, b);
  }

  /// The same number, which has no bits but these. Saying so lets a compiler treat adding other bits as setting them.
  [[nodiscard]] constexpr Number with_only_bits(const Number& a, std::int64_t bits) noexcept {
    return record(operation::keep_bits, a.least, a.most, a, Number{bits});
  }

  // A condition is a number that is 1 or 0.

  [[nodiscard]] constexpr Number is_less(const Number& a, const Number& b) noexcept {
    return record(operation::is_less, a.most < b.least ? 1 : 0, a.least < b.most ? 1 : 0, a, b);
  }

  [[nodiscard]] constexpr Number is_equal(const Number& a, const Number& b) noexcept {
    if (a.most < b.least || b.most < a.least) return 0;
    return record(operation::is_equal, a.known() && b.known() ? 1 : 0, 1, a, b);
  }

  [[nodiscard]] constexpr Number select(const Number& condition, const Number& a, const Number& b) noexcept {
    if (condition.known()) return condition.is(0) ? b : a;
    if (a.is(1) && b.is(0)) return condition;
    if (a.node == b.node && a.node != no_node && a.least == b.least && a.most == b.most) return a;
    return record(operation::select, smaller(a.least, b.least), detail::larger(a.most, b.most), condition, a, b, b);
  }

  /// Where Python puts a bound of a slice.
  [[nodiscard]] constexpr Number slice_bound(const Number& extent, const Number& bound, const Number& step) noexcept {
    if (bound.known() && step.known()) {
      return record(operation::slice_bound, detail::slice_bound(extent.least, bound.least, step.least),
                    detail::slice_bound(extent.most, bound.least, step.least), extent, bound, step, step);
    }
    return record(operation::slice_bound, -1, extent.most, extent, bound, step, step);
  }

  [[nodiscard]] constexpr Number slice_length(const Number& extent, const Number& start, const Number& stop,
                                              const Number& step) noexcept {
    if (!start.known() || !stop.known() || !step.known()) {
      return record(operation::slice_length, 0, extent.most, extent, start, stop, step);
    }
    // The length turns only where the extent passes a bound, so it is longest at one of these.
    std::int64_t most = 0;
    const std::int64_t bounds[] = {start.least, stop.least, INT64_MAX};
    for (const std::int64_t bound : bounds) {
      const std::int64_t turn = bound < 0 ? -(bound + 1) : bound;
      const std::int64_t sides[] = {turn, turn < INT64_MAX ? turn + 1 : turn};
      for (const std::int64_t at : sides) {
        const std::int64_t possible = smaller(detail::larger(at, extent.least), extent.most);
        most = detail::larger(most, detail::slice_length(possible, start.least, stop.least, step.least));
      }
    }
    return record(operation::slice_length, extent.known() ? most : 0, most, extent, start, stop, step);
  }

  // Each check narrows its first argument to what passes.

  [[nodiscard]] constexpr bool at_least(Number& a, const Number& b) noexcept {
    if (a.most < b.least || (a.least < b.most && !check(operation::at_least, a, b))) return false;
    a.least = detail::larger(a.least, b.least);
    return true;
  }

  /// That `a` is at least 0 and less than `count`. Only known numbers prove that it is not.
  [[nodiscard]] constexpr bool is_index(Number& a, const Number& count) noexcept {
    if (a.least >= 0 && a.most < count.least) return true;
    if ((a.known() && count.known()) || !check(operation::is_index, a, count)) return false;
    a = {0, detail::larger(count.most - 1, 0), a.node};
    return true;
  }

  [[nodiscard]] constexpr bool not_zero(const Number& a) noexcept {
    return !a.may_be(0) || (!a.known() && check(operation::not_zero, a, a));
  }

  /// For `a` >= 0 and `b` > 0.
  [[nodiscard]] constexpr bool divides(const Number& a, const Number& b) noexcept {
    if (a.is(0) || b.is(1)) return true;
    if (b.known() && detail::divide_up(a.least, b.least) > a.most / b.least) return false;
    return (a.known() && b.known()) || check(operation::divides, a, b);
  }

  [[nodiscard]] constexpr bool equal(Number& a, const Number& b) noexcept {
    if (a.most < b.least || b.most < a.least) return false;
    if ((!a.known() || !b.known()) && !check(operation::equal, a, b)) return false;
    a = {detail::larger(a.least, b.least), smaller(a.most, b.most), a.node};
    return true;
  }

  /// `a` becomes `b`, to which it must be equal unless it is 1.
  [[nodiscard]] constexpr bool broadcast_to(Number& a, const Number& b) noexcept {
    if (!a.may_be(1) || b.is(1)) return equal(a, b);
    if (!a.is(1) && !check(operation::broadcast_to, a, b)) return false;
    a = b;
    return true;
  }

  [[nodiscard]] constexpr bool broadcast(Number& a, const Number& b) noexcept {
    if (b.is(1)) return true;
    if (a.is(1) || !b.may_be(1)) return broadcast_to(a, b);
    if (!a.may_be(1)) return check(operation::broadcast_to, b, a);
    return check_giving(operation::broadcast, 0, detail::larger(a.most, b.most), a, b);
  }

 protected:
  constexpr void count_toward_size(const Number& extent) noexcept {
    must_overflow_ = must_overflow_ || !count_extent(least_size_, extent.least);
    may_overflow_ = may_overflow_ || !count_extent(most_size_, extent.most);
  }

  /// Checks the extents that were counted, whose unknown ones must be the program's only outputs so far.
  [[nodiscard]] constexpr bool size_fits(const shape_ref& result, std::int64_t limit) noexcept {
    if (must_overflow_ || least_size_ > limit) return false;
    if (!is_tracing() || (!may_overflow_ && most_size_ <= limit)) return true;
    Number room = limit / result.known_product();
    if (outputs_fitted_before(room.least)) return true;
    Number product = 1;
    for (int i = 0; i != steps_->output_count; ++i) {
      const node& source = steps_->nodes[steps_->outputs[i]];
      const Number factor{source.least > 0 ? 1 : 0, detail::larger(source.most, 1), steps_->outputs[i]};
      if (!try_multiply(product, steps_->output_count == 1 ? factor : larger(factor, 1))) return false;
    }
    return at_least(room, product);
  }

  bool failed_ = false;

 private:
  /// Whether the outputs are distinct extents of one operand, which had no more room for them than `room`.
  [[nodiscard]] constexpr bool outputs_fitted_before(std::int64_t room) const noexcept {
    const int group = steps_->nodes[steps_->outputs[0]].operands[0];
    axis_set used;
    for (int i = 0; i != steps_->output_count; ++i) {
      const node& source = steps_->nodes[steps_->outputs[i]];
      const auto place = static_cast<std::size_t>(steps_->outputs[i] - group);
      if (steps_->outputs[i] >= steps_->inputs || source.most > room || group == no_node) return false;
      if (source.operands[0] != group || used.contains(place)) return false;
      used.insert(place);
    }
    return true;
  }

  [[nodiscard]] static constexpr Number product_range(const Number& a, const Number& b) noexcept {
    Number range = detail::saturating_multiply(a.least, b.least);
    if (a.known() && b.known()) return range;
    for (const std::int64_t corner :
         {detail::saturating_multiply(a.least, b.most), detail::saturating_multiply(a.most, b.least),
          detail::saturating_multiply(a.most, b.most)}) {
      range = {smaller(range.least, corner), detail::larger(range.most, corner), no_node};
    }
    return range;
  }

  constexpr int node_of(const Number& a) noexcept {
    return a.known() ? steps_->add(node{operation::constant, {}, a.least, a.least}) : a.node;
  }

  template <class... More>
  constexpr Number add_node(operation what, std::int64_t least, std::int64_t most, const Number& a,
                            const More&... more) noexcept {
    if (!is_tracing()) return {least, most, no_node};
    const int first = node_of(a);
    node next{what, {first, first, first, first}, least, most};
    int* operand = next.operands;
    ((*++operand = node_of(more)), ...);
    next.is_narrow = steps_->has_narrow_index && fits_32_bits(least, most) && is_narrow(a) && (is_narrow(more) && ...);
    return {least, most, steps_->add(next)};
  }

  [[nodiscard]] static constexpr bool fits_32_bits(std::int64_t least, std::int64_t most) noexcept {
    return least >= INT32_MIN && most <= INT32_MAX;
  }

  /// By what the checks have shown of it, or by what its node can give.
  [[nodiscard]] constexpr bool is_narrow(const Number& a) const noexcept {
    return fits_32_bits(a.least, a.most) ||
           (!a.known() && fits_32_bits(steps_->nodes[a.node].least, steps_->nodes[a.node].most));
  }

  template <class... Operands>
  constexpr Number record(operation what, std::int64_t least, std::int64_t most, const Operands&... operands) noexcept {
    return least == most ? Number{least} : add_node(what, least, most, operands...);
  }

  /// Records a check whose value, in this range, replaces `a`.
  constexpr bool check_giving(operation what, std::int64_t least, std::int64_t most, Number& a,
                              const Number& b) noexcept {
    if (is_tracing() && steps_->checks++ == failing_) return false;
    a = add_node(what, least, most, a, b);
    return true;
  }

  constexpr bool check(operation what, Number a, const Number& b) noexcept { return check_giving(what, 0, 1, a, b); }

  program* steps_;
  int failing_;
  std::int64_t least_size_ = 1;
  std::int64_t most_size_ = 1;
  bool must_overflow_ = false;
  bool may_overflow_ = false;
};
}  // namespace dimlit::detail
