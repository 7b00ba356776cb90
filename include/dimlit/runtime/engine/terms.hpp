#pragma once
#include <cstdint>
#include <dimlit/runtime/engine/program.hpp>
#include <dimlit/runtime/extent.hpp>

namespace dimlit::detail {
/// A number known to lie in a range.
struct term {
  std::int64_t least;
  std::int64_t most;
  int node = no_node;  ///< What computes it at run time, if it is being traced.

  constexpr term(std::int64_t value) noexcept : least(value), most(value) {}
  constexpr term(std::int64_t low, std::int64_t high, int source) noexcept : least(low), most(high), node(source) {}

  [[nodiscard]] constexpr bool known() const noexcept { return least == most; }
  [[nodiscard]] constexpr bool is(std::int64_t value) const noexcept { return least == value && most == value; }
  [[nodiscard]] constexpr bool may_be(std::int64_t value) const noexcept { return least <= value && value <= most; }

  constexpr void describe(auto out) const noexcept {
    if (known()) {
      out << least;
    } else {
      out << "?";
    }
  }
};

/// Arithmetic on terms. What is known is computed, and a check that no value could pass returns false; the rest is
/// recorded if there is a program. Ranges decide which overflow checks a program can do without.
/// The dummy parameter spares those who never use a rule from compiling this.
template <class = void>
class term_arithmetic {
 public:
  constexpr explicit term_arithmetic(program* trace) noexcept : trace_(trace) {}

  [[nodiscard]] constexpr bool try_add(term& a, const term& b) noexcept {
    std::int64_t least = 0;
    std::int64_t most = 0;
    const bool least_fits = checked_add(a.least, b.least, least);
    const bool most_fits = checked_add(a.most, b.most, most);
    if ((!least_fits && a.least > 0) || (!most_fits && a.most < 0)) return false;
    if (a.is(0) || b.is(0)) {
      a = a.is(0) ? b : a;
    } else {
      a = record(least_fits && most_fits ? operation::add : operation::checked_add, least_fits ? least : INT64_MIN,
                 most_fits ? most : INT64_MAX, a, b);
    }
    return true;
  }

  /// For terms that are not negative. `bound` is what the product is known not to pass, if anything.
  [[nodiscard]] constexpr bool try_multiply(term& a, const term& b, std::int64_t bound = -1) noexcept {
    std::int64_t least = 0;
    std::int64_t most = 0;
    if (!checked_multiply(a.least, b.least, least)) return false;
    const bool fits = checked_multiply(a.most, b.most, most);
    if (!fits || (bound >= 0 && most > bound)) most = bound >= 0 ? bound : INT64_MAX;
    if (a.is(1) || b.is(1)) {
      a = a.is(1) ? b : a;
    } else {
      a = record(fits || bound >= 0 ? operation::multiply : operation::checked_multiply, least, most, a, b);
    }
    return true;
  }

  /// For terms that are not negative.
  [[nodiscard]] constexpr term subtract(const term& a, const term& b) noexcept {
    return b.is(0) ? a : record(operation::subtract, a.least - b.most, a.most - b.least, a, b);
  }

  // For `a` >= 0 and `b` > 0.

  [[nodiscard]] constexpr term divide_down(const term& a, const term& b) noexcept {
    return b.is(1) ? a : record(operation::divide_down, a.least / b.most, a.most / b.least, a, b);
  }

  [[nodiscard]] constexpr term divide_up(const term& a, const term& b) noexcept {
    if (b.is(1)) return a;
    return record(operation::divide_up, detail::divide_up(a.least, b.most), detail::divide_up(a.most, b.least), a, b);
  }

  [[nodiscard]] constexpr bool divides(const term& a, const term& b) noexcept {
    if (a.is(0) || b.is(1)) return true;
    if (b.known() && detail::divide_up(a.least, b.least) > a.most / b.least) return false;
    if (!a.known() || !b.known()) check(operation::divides, a, b);
    return true;
  }

  /// 1 or 0.
  [[nodiscard]] constexpr term is_less(const term& a, const term& b) noexcept {
    return record(operation::is_less, a.most < b.least ? 1 : 0, a.least < b.most ? 1 : 0, a, b);
  }

  [[nodiscard]] constexpr term at_least_one(const term& a) noexcept {
    return a.least >= 1 ? a : record(operation::at_least_one, 1, a.most > 1 ? a.most : 1, a, a);
  }

  [[nodiscard]] constexpr term slice_length(const term& extent, const term& start, const term& stop,
                                            const term& step) noexcept {
    std::int64_t least = 0;
    std::int64_t most = extent.most;
    if (start.known() && stop.known() && step.known()) {
      // The length turns only where the extent passes a bound, so it is longest at one of these.
      most = 0;
      for (const std::int64_t bound : {start.least, stop.least, INT64_MAX}) {
        const std::int64_t turn = bound < 0 ? -(bound + 1) : bound;
        for (std::int64_t at : {turn, turn < INT64_MAX ? turn + 1 : turn}) {
          at = at < extent.least ? extent.least : at > extent.most ? extent.most : at;
          const std::int64_t length = detail::slice_length(at, start.least, stop.least, step.least);
          most = length > most ? length : most;
        }
      }
      if (extent.known()) least = most;
    }
    if (least == most || trace_ == nullptr) return {least, most, no_node};
    return {least, most,
            trace_->add({operation::slice_length, {node_of(extent), node_of(start), node_of(stop), node_of(step)}, 0})};
  }

  // Each check narrows its first argument to what passes.

  [[nodiscard]] constexpr bool at_least(term& a, const term& b) noexcept {
    if (a.most < b.least) return false;
    if (a.least < b.most) check(operation::at_least, a, b);
    if (a.least < b.least) a.least = b.least;
    return true;
  }

  [[nodiscard]] constexpr bool not_zero(const term& a) noexcept {
    if (a.may_be(0) && !a.known()) check(operation::not_zero, a, a);
    return !a.is(0);
  }

  [[nodiscard]] constexpr bool equal(term& a, const term& b) noexcept {
    if (a.most < b.least || b.most < a.least) return false;
    if (!a.known() || !b.known()) check(operation::equal, a, b);
    a = {a.least > b.least ? a.least : b.least, a.most < b.most ? a.most : b.most, a.node};
    return true;
  }

  /// `a` becomes `b`, to which it must be equal unless it is 1.
  [[nodiscard]] constexpr bool broadcast_to(term& a, const term& b) noexcept {
    if (!a.may_be(1) || b.is(1)) return equal(a, b);
    if (!a.is(1)) check(operation::broadcast_to, a, b);
    a = b;
    return true;
  }

  [[nodiscard]] constexpr bool broadcast(term& a, const term& b) noexcept {
    if (b.is(1)) return true;
    if (a.is(1) || !b.may_be(1)) return broadcast_to(a, b);
    if (!a.may_be(1)) {
      check(operation::broadcast_to, b, a);
    } else {
      a = record(operation::broadcast, 0, a.most > b.most ? a.most : b.most, a, b);
    }
    return true;
  }

 protected:
  [[nodiscard]] constexpr program* trace() const noexcept { return trace_; }

  constexpr int node_of(const term& value) noexcept {
    return value.known() ? trace_->add({operation::constant, {}, value.least}) : value.node;
  }

 private:
  constexpr int check(operation what, const term& a, const term& b) noexcept {
    if (trace_ == nullptr) return no_node;
    const int left = node_of(a);
    const int right = node_of(b);
    // A term without a node is one that the program cannot compute; the engine then runs in its place.
    return left == no_node || right == no_node ? no_node : trace_->add({what, {left, right, left, left}, 0});
  }

  constexpr term record(operation what, std::int64_t least, std::int64_t most, const term& a, const term& b) noexcept {
    if (least == most && !is_check(what)) return least;
    return {least, most, check(what, a, b)};
  }

  program* trace_;
};
}  // namespace dimlit::detail
