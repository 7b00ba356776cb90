#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/context.hpp>
#include <dimlit/engine/intervals.hpp>
#include <dimlit/symbolic/expressions/render.hpp>
#include <dimlit/symbolic/reasoning/workspace.hpp>

namespace dimlit::detail {
class symbolic_arithmetic;

/// The number that a rule works on for symbolic shapes. Unless it is known, `node` is its sum's place in a workspace.
struct symbolic_number : interval {
  using arithmetic = symbolic_arithmetic;
  static constexpr std::size_t most_axes = default_capacity;
  static constexpr std::size_t most_modes = 2 * default_capacity;
  using interval::interval;

  symbolic_number() = default;
  constexpr explicit symbolic_number(const interval& same) noexcept : interval(same) {}
};

/// A sentence that shows expressions where another would show `?`.
class symbolic_sentence {
 public:
  constexpr symbolic_sentence(sentence out, const workspace& work) noexcept : out_(out), work_(&work) {}

  template <class Part>
  constexpr symbolic_sentence operator<<(const Part& part) const noexcept {
    if constexpr (std::is_same_v<Part, symbolic_number> || std::is_same_v<Part, input_number>) {
      part.node == no_node ? out_ << part : out_ << sum_text{work_->sums.at(part.node)};
    } else if constexpr (std::is_base_of_v<shape_ref, Part>) {
      part.first_node == has_expressions && !part.is_layout ? out_ << dimensions_text{part} : out_ << part;
    } else if constexpr (requires { part.print(*this); }) {
      part.print(*this);
    } else {
      out_ << part;
    }
    return *this;
  }

 private:
  sentence out_;
  const workspace* work_;
};

/// What `interval_arithmetic` offers, for expressions; see that for the meanings. Numbers that must be equal must be so
/// for all sizes, unless an operand is guarded. Any other check that is not decided becomes a condition.
class symbolic_arithmetic {
  using number_type = symbolic_number;
  static constexpr sum_ref (polynomials::*plus)(sum_ref, sum_ref) noexcept = &polynomials::add;

  // It comes first, since clang cannot evaluate a template that is defined after its use.
  template <auto Operation>
  [[nodiscard]] constexpr number_type made(auto& part, const number_type& a, const number_type& b) noexcept {
    const cell start = work_.sums.mark();
    return made(start, (part.*Operation)(sum(a), sum(b)));
  }

 public:
  static constexpr bool words_failures = true;
  static constexpr bool has_expressions = true;

  /// The sums of the result's extents go to `outputs`.
  constexpr symbolic_arithmetic(workspace& work, sum_ref* outputs) noexcept : work_(work), outputs_(outputs) {}

  [[nodiscard]] constexpr bool failed() const noexcept { return failed_ || work_.fault; }

  /// Whether the rule's own sentence says why, and not the workspace's fault.
  [[nodiscard]] constexpr bool has_sentence() const noexcept { return has_sentence_; }

  [[nodiscard]] static constexpr bool is_tracing() noexcept { return true; }

  [[nodiscard]] constexpr number_type unknown(std::int64_t /*least*/) noexcept {
    work_.fault.report(errc::unknown_extent, "a symbolic shape cannot take a ?; write a symbol for it");
    return 1;
  }

  [[nodiscard]] constexpr number_type unknown_extent(const shape_ref& shape, std::size_t axis) noexcept {
    if (shape.first_node != detail::has_expressions) return unknown(0);
    const sum_ref sum = stored_shape{shape}.sum(axis);
    // A rule may read an extent many times, and many operands may share it.
    for (std::size_t i = 0; i != read_count_; ++i) {
      if (sum == work_.sums.at(read_[i])) return {0, INT64_MAX, read_[i]};
    }
    const number_type read = made(work_.sums.mark(), sum);
    if (read_count_ != default_capacity && !read.known()) read_[read_count_++] = read.node;
    return read.known() ? read : number_type{0, INT64_MAX, read.node};
  }

  [[nodiscard]] static constexpr number_type input(std::int64_t value, int node) noexcept {
    return node == no_node ? number_type{value} : number_type{-INT64_MAX, INT64_MAX, node};
  }

  [[nodiscard]] constexpr std::int64_t output(const number_type& a) noexcept {
    if (a.known()) return a.least;
    outputs_[output_count_++] = work_.sums.at(a.node);
    return dynamic;
  }

  [[nodiscard]] constexpr number_type nth_output(std::size_t place, std::int64_t most) const noexcept {
    return {0, most, static_cast<int>(work_.sums.place_of(outputs_[place]))};
  }

  /// Where the sum lies that was put on the stack after this one.
  [[nodiscard]] constexpr int node_after(int node) const noexcept {
    return node + static_cast<int>(work_.sums.at(node).size());
  }

  [[nodiscard]] constexpr sum_ref sum(const number_type& a) noexcept {
    return a.known() ? work_.sums.constant(a.least) : work_.sums.at(a.node);
  }

  [[nodiscard]] static constexpr number_type at_run_time(const number_type& a, std::int64_t /*least*/,
                                                         std::int64_t /*most*/) noexcept {
    return a;
  }

  [[nodiscard]] constexpr bool try_add(number_type& a, const number_type& b) noexcept {
    if (std::int64_t total = 0; a.known() && b.known()) {
      if (!checked_add(a.least, b.least, total)) return false;
      a = total;
      return true;
    }
    if (!b.is(0)) a = a.is(0) ? b : made<plus>(work_.sums, a, b);
    return true;
  }

  [[nodiscard]] constexpr bool try_multiply(number_type& a, const number_type& b) noexcept {
    if (std::int64_t total = 0; a.known() && b.known()) {
      if (!checked_multiply(a.least, b.least, total)) return false;
      a = total;
      return true;
    }
    a = multiply_within(a, b, INT64_MAX);
    return true;
  }

  [[nodiscard]] constexpr number_type add_within(const number_type& a, const number_type& b,
                                                 std::int64_t /*bound*/) noexcept {
    return a.is(0) ? b : b.is(0) ? a : made<plus>(work_.sums, a, b);
  }
  [[nodiscard]] constexpr number_type multiply_within(const number_type& a, const number_type& b,
                                                      std::int64_t /*bound*/) noexcept {
    if (std::int64_t product = 0; a.known() && b.known() && checked_multiply(a.least, b.least, product)) {
      if (product != INT64_MIN) return product;
    }
    return a.is(1) ? b : b.is(1) ? a : made<&polynomials::multiply>(work_.sums, a, b);
  }
  [[nodiscard]] constexpr number_type saturating_multiply(const number_type& a, const number_type& b) noexcept {
    return a.known() && b.known() ? detail::saturating_multiply(a.least, b.least) : multiply_within(a, b, INT64_MAX);
  }
  [[nodiscard]] constexpr number_type subtract(const number_type& a, const number_type& b) noexcept {
    return b.is(0) ? a : made<&polynomials::subtract>(work_.sums, a, b);
  }
  [[nodiscard]] constexpr number_type divide_down(const number_type& a, const number_type& b) noexcept {
    return b.is(1) ? a : made<&simplifier::quotient>(work_.forms, a, b);
  }
  [[nodiscard]] constexpr number_type divide_up(const number_type& a, const number_type& b) noexcept {
    return b.is(1) ? a : b.is(INT64_MAX) ? smaller(a, 1) : made<&simplifier::quotient_up>(work_.forms, a, b);
  }
  [[nodiscard]] constexpr number_type remainder(const number_type& a, const number_type& b) noexcept {
    return made<&simplifier::remainder>(work_.forms, a, b);
  }
  [[nodiscard]] constexpr number_type magnitude(const number_type& a) noexcept { return larger(a, subtract(0, a)); }
  [[nodiscard]] constexpr number_type larger(const number_type& a, const number_type& b) noexcept {
    return a.known() && b.known() ? detail::larger(a.least, b.least)
                                  : made<&simplifier::greatest_of>(work_.forms, a, b);
  }

  [[nodiscard]] constexpr number_type smaller(const number_type& a, const number_type& b) noexcept {
    return made<&simplifier::least_of>(work_.forms, a, b);
  }

  [[nodiscard]] constexpr number_type is_less(const number_type& a, const number_type& b) noexcept {
    if (a.known() && b.known()) return a.least < b.least ? 1 : 0;
    return smaller(larger(subtract(b, a), 0), 1);
  }
  [[nodiscard]] constexpr number_type is_equal(const number_type& a, const number_type& b) noexcept {
    if (a.known() && b.known()) return a.least == b.least ? 1 : 0;
    return subtract(1, smaller(magnitude(subtract(a, b)), 1));
  }
  [[nodiscard]] constexpr number_type select(const number_type& condition, const number_type& a,
                                             const number_type& b) noexcept {
    if (condition.known()) return condition.is(0) ? b : a;
    return add_within(b, multiply_within(condition, subtract(a, b), INT64_MAX), INT64_MAX);
  }

  /// Where a slice starts, if it is not empty.
  [[nodiscard]] constexpr number_type slice_bound(const number_type& extent, const number_type& start,
                                                  const number_type& step) noexcept {
    const bool is_backward = is_negative(step);
    return clamped_bound(extent, start, is_backward ? -1 : 0, is_backward);
  }

  [[nodiscard]] constexpr number_type slice_length(const number_type& extent, const number_type& start,
                                                   const number_type& stop, const number_type& step) noexcept {
    if (extent.known() && start.known() && stop.known() && step.known()) {
      return detail::slice_length(extent.least, start.least, stop.least, step.least);
    }
    const number_type stride = step.is(INT64_MIN) ? number_type{-INT64_MAX} : step;
    const number_type lowest = is_negative(stride) ? -1 : 0;
    const number_type distance = subtract(clamped_bound(extent, lowest.is(0) ? stop : start, lowest, true),
                                          clamped_bound(extent, lowest.is(0) ? start : stop, lowest, false));
    const cell place = work_.sums.mark();
    const number_type covered = larger(made(place, work_.forms.with_extreme_outside(sum(distance))), 0);
    return divide_up(covered, magnitude(stride));
  }

  [[nodiscard]] constexpr bool at_least(number_type& a, const number_type& b) noexcept {
    if (a.known() && b.known()) return a.least >= b.least;
    if (b.known() && b.least <= a.least) return true;
    const cell start = work_.sums.mark();
    const bool is_possible = work_.conditions.require(b.is(0) ? sum(a) : work_.sums.subtract(sum(a), sum(b)));
    work_.sums.release(start);
    return is_possible;
  }

  [[nodiscard]] constexpr bool is_index(number_type& a, const number_type& count) noexcept {
    number_type last = subtract(count, 1);
    return at_least(a, 0) && at_least(last, a);
  }

  [[nodiscard]] constexpr bool not_zero(const number_type& a) noexcept {
    if (a.known()) return !a.is(0);
    number_type size = magnitude(a);
    return at_least(size, 1);
  }

  [[nodiscard]] constexpr bool divides(const number_type& a, const number_type& b) noexcept {
    if (b.is(1)) return true;
    const cell start = work_.sums.mark();
    const bool is_possible = work_.conditions.require_multiple(sum(a), sum(b));
    work_.sums.release(start);
    return is_possible;
  }

  // These two only ask, and add no condition.
  [[nodiscard]] constexpr bool proves_equal(const number_type& a, const number_type& b) noexcept {
    if (a.known() && b.known()) return a.least == b.least;
    if (!a.known() && !b.known() && a.node == b.node) return true;
    const cell start = work_.sums.mark();
    const bool is_proved = work_.logic.proves_equal(sum(a), sum(b));
    work_.sums.release(start);
    return is_proved;
  }

  [[nodiscard]] constexpr bool proves_at_least(const number_type& a, const number_type& b) noexcept {
    if (a.known() && b.known()) return a.least >= b.least;
    return work_.proofs.attempt([&] { return work_.proofs.proves_at_least(sum(a), sum(b)); });
  }

  [[nodiscard]] constexpr bool equal(number_type& a, const number_type& b) noexcept {
    if (!proves_equal(a, b)) return guard(a, b);
    if (b.known()) a = b;
    return true;
  }

  /// `equal` for numbers of elements, which may add the condition that a division is exact.
  [[nodiscard]] constexpr bool equal_counts(number_type& a, const number_type& b) noexcept {
    if (proves_equal(a, b)) return true;
    const cell start = work_.sums.mark();
    const bool is_possible = work_.conditions.require_exact_quotients(sum(a), sum(b)) ||
                             work_.conditions.require_exact_quotients(sum(b), sum(a));
    work_.sums.release(start);
    return is_possible || guard(a, b);
  }

  [[nodiscard]] constexpr bool broadcast_to(number_type& a, const number_type& b) noexcept {
    if (!a.is(1) && !proves_equal(a, b) && !proves_equal(a, 1) && !guard(a, b)) return false;
    a = b;
    return true;
  }

  [[nodiscard]] constexpr bool broadcast(number_type& a, const number_type& b) noexcept {
    if (b.is(1)) return true;
    if (proves_equal(a, b)) {
      if (b.known()) a = b;
      return true;
    }
    if (proves_equal(b, 1)) return true;
    if (!proves_equal(a, 1)) return guard(a, b);
    a = b;
    return true;
  }

 protected:
  /// A shape whose `dynamic`s are the outputs so far.
  struct output_shape {
    shape_ref shape;
    const sum_ref* outputs;

    constexpr void print(auto out) const noexcept {
      out << "(";
      for (std::size_t axis = 0; axis != shape.rank; ++axis) {
        out << (axis == 0 ? "" : ", ") << shape.name(axis).text() << (shape.name(axis) ? "=" : "");
        shape.extents[axis] == dynamic ? out << sum_text{outputs[shape.unknowns_among(axis)]}
                                       : out << shape.extents[axis];
      }
      out << ")";
    }
  };

  [[nodiscard]] constexpr output_shape with_outputs(const shape_ref& shape) const noexcept { return {shape, outputs_}; }

  [[nodiscard]] constexpr symbolic_sentence with_expressions(sentence out) noexcept {
    has_sentence_ = has_sentence_ || !work_.fault;
    return {out, work_};
  }

  constexpr void count_toward_size(const number_type& extent) noexcept {
    overflows_ = overflows_ || (extent.known() && !count_extent(size_, extent.least));
  }
  [[nodiscard]] constexpr bool size_fits(const shape_ref& /*result*/, std::int64_t limit) const noexcept {
    return !overflows_ && size_ <= limit;
  }

  bool failed_ = false;

 private:
  /// Makes it a condition that two numbers are equal, if an operand is guarded. `a` becomes the simpler.
  [[nodiscard]] constexpr bool guard(number_type& a, const number_type& b) noexcept {
    if (!work_.is_guarded) return false;
    const cell start = work_.sums.mark();
    const bool is_possible =
        work_.logic.require(work_.claims.compare(relation::equal, work_.sums.subtract(sum(a), sum(b))));
    if (is_possible && sum(b).size() < sum(a).size()) a = b;
    work_.sums.release(start);
    return is_possible;
  }

  /// Keeps only this sum of all that was made since `start`.
  [[nodiscard]] constexpr number_type made(cell start, sum_ref value) noexcept {
    if (!value.is_constant())
      return work_.sums.keep(start, value).is_constant() ? 0 : input(0, static_cast<int>(start));
    work_.sums.release(start);
    return value.constant();
  }

  /// Where Python puts the upper or the lower end of a slice. An end that passes the other only makes the slice empty,
  /// so each is clamped on its own side alone, which keeps the expressions small. No extent passes the largest integer.
  [[nodiscard]] constexpr number_type clamped_bound(const number_type& extent, const number_type& bound,
                                                    const number_type& lowest, bool is_upper) noexcept {
    const number_type highest = add_within(extent, lowest, INT64_MAX);
    if (bound.known() && (bound.least <= -INT64_MAX || bound.least == INT64_MAX)) {
      return bound.least < 0 ? lowest : highest;
    }
    if (!is_negative(bound)) return is_upper ? smaller(bound, highest) : bound;
    const number_type from_end = add_within(bound, extent, INT64_MAX);
    return is_upper ? from_end : larger(from_end, lowest);
  }

  [[nodiscard]] constexpr bool is_negative(const number_type& a) noexcept {
    if (a.known()) return a.least < 0;
    if (work_.proofs.proves(sum(a))) return false;
    if (!work_.proofs.proves_negative(sum(a))) {
      work_.fault.report(errc::invalid_argument,
                         "a bound or the step may have either sign; give its symbols bounds that decide it");
    }
    return true;
  }

  workspace& work_;
  sum_ref* outputs_;
  std::size_t output_count_ = 0;
  int read_[default_capacity]{};
  std::size_t read_count_ = 0;
  std::int64_t size_ = 1;
  bool overflows_ = false;
  bool has_sentence_ = false;
};
}  // namespace dimlit::detail
