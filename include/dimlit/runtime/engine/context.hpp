#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/engine/arguments.hpp>
#include <dimlit/runtime/engine/program.hpp>
#include <dimlit/runtime/engine/terms.hpp>
#include <dimlit/runtime/lookup.hpp>
#include <dimlit/runtime/parsing/read_shape.hpp>
#include <dimlit/runtime/sentence.hpp>
#include <dimlit/runtime/validation.hpp>

namespace dimlit::detail {
/// An extent with its name, and where it came from, for messages.
struct dimension {
  term extent;
  name_ref name{};
  const shape_ref* source = nullptr;
  std::size_t axis = 0;

  constexpr void describe(auto out) const noexcept {
    if (name) {
      out << name.text() << "=" << extent;
    } else if (source != nullptr) {
      out << "axis " << axis << " (" << extent << ")";
    } else {
      out << extent;
    }
    if (source != nullptr) out << " of " << *source;
  }
};

/// What the type of a rule's result allows.
struct result_limits {
  std::int64_t largest = INT64_MAX;
  bool allows_dynamic = true;
};

/// What a rule works in. It copes with unknown extents and words the first failure; later ones are ignored, so a rule
/// returns early only where going on would be unsafe. With a program, it records what is left for run time.
template <class Lazy = void>
class rule_context : public term_arithmetic<Lazy> {
 public:
  constexpr rule_context(const char* name, shape_builder& out, error& failure, result_limits limits,
                         program* steps = nullptr) noexcept
      : term_arithmetic<Lazy>(steps), name_(name), out_(out), failure_(failure), limits_(limits) {}

  [[nodiscard]] constexpr bool failed() const noexcept { return failed_; }
  [[nodiscard]] constexpr std::int64_t largest() const noexcept { return limits_.largest; }

  DIMLIT_DETAIL_COLD constexpr deferred<sentence, Lazy> fail(errc code) noexcept {
    if (failed_) return sentence{nullptr};
    failed_ = true;
    failure_ = error{code};
    return deferred<sentence, Lazy>{&failure_} << name_ << ": ";
  }

  constexpr void fail(const text_fault& fault, text_ref text) noexcept {
    fail(fault.code) << fault_in_text{fault, text};
  }

  [[nodiscard]] constexpr dimension at(const shape_ref& shape, std::size_t axis) const noexcept {
    const std::int64_t extent = shape.extents[axis];
    if (extent != dynamic) return {extent, shape.name(axis), &shape, axis};
    if (shape.first_node == no_node)
      return {{0, INT64_MAX / shape.known_product(), no_node}, shape.name(axis), &shape, axis};
    const int input = shape.first_node + static_cast<int>(axis);
    return {{0, this->trace()->nodes[input].value, input}, shape.name(axis), &shape, axis};
  }

  [[nodiscard]] static constexpr dimension unit() noexcept { return {1}; }
  [[nodiscard]] static constexpr term unknown() noexcept { return {0, INT64_MAX, no_node}; }
  [[nodiscard]] static constexpr bool is_one(const term& value) noexcept { return value.is(1); }
  [[nodiscard]] static constexpr bool is_known(const term& value) noexcept { return value.known(); }

  [[nodiscard]] constexpr term value(const input_number& input) noexcept {
    if (input.node != no_node) return {INT64_MIN, INT64_MAX, input.node};
    if (input.given.too_large) fail(errc::overflow) << input.given << " is too large; the limit is " << INT64_MAX;
    return input.given.saturated();
  }

  /// An integer that becomes an extent: `dynamic` means unknown where the result can say so.
  [[nodiscard]] constexpr term extent(const input_number& input) noexcept {
    const term given = value(input);
    if (!given.is(dynamic)) return given;
    if (!limits_.allows_dynamic) fail(errc::unknown_extent) << "a typed shape needs every extent, but was given a ?";
    return unknown();
  }

  /// `not_found` after a failure.
  [[nodiscard]] constexpr std::size_t find(const shape_ref& shape, const axis_ref& axis) noexcept {
    if (axis.is_name) {
      const std::size_t found = shape.find(to_name(axis.name));
      if (found == not_found) fail(errc::unknown_name) << absent_name{shape, axis.name};
      return found;
    }
    const std::size_t found = shape.axis_at(axis.position.saturated());
    if (found == not_found) fail(errc::bad_axis) << absent_position{shape, axis.position};
    return found;
  }

  /// Calls `visit` with each name of a list, until a failure.
  constexpr void for_each_name(text_ref text, auto visit) noexcept {
    dimension_reader in{text.data, text.size, grammar::layout};
    while (!failed_ && in.next()) visit(in.name);
    if (in.fault.cause != nullptr) fail(in.fault, text);
  }

  constexpr void for_each_name(const shape_ref& layout, auto visit) noexcept {
    for (std::size_t axis = 0; axis < layout.rank && !failed_; ++axis) visit(layout.name(axis));
  }

  [[nodiscard]] constexpr term add(term a, const term& b) noexcept {
    if (!this->try_add(a, b)) overflow(a, " + ", b);
    return a;
  }

  /// For terms that are not negative.
  [[nodiscard]] constexpr term multiply(term a, const term& b, std::int64_t bound = -1) noexcept {
    if (!this->try_multiply(a, b, bound)) overflow(a, " * ", b);
    return a;
  }

  /// Adds a dimension to the result. If its name is taken, it goes without, and the answer is false.
  constexpr bool append(dimension next) noexcept {
    if (out_.rank == out_.capacity) {
      fail(errc::limit_exceeded) << "the result has too many dimensions; the limit is " << out_.capacity;
    } else if (!this->at_least(next.extent, 0)) {
      fail(errc::negative_extent) << "negative extent " << dimension{next.extent, next.name};
    }
    if (failed_) return true;
    if (program* const steps = this->trace()) {
      steps->outputs[out_.rank] = next.extent.known() ? no_node : next.extent.node;
    }
    if (!checked_multiply(least_product_, next.extent.least > 1 ? next.extent.least : 1, least_product_)) {
      overflows_ = true;
    }
    may_overflow_ = may_overflow_ || !count_extent(most_product_, next.extent.most);
    return out_.push(next.extent.known() ? next.extent.least : dynamic, next.name);
  }

  /// Appends the dimensions from `first` up to `last`.
  constexpr void append(const shape_ref& shape, std::size_t first, std::size_t last) noexcept {
    for (std::size_t axis = first; axis < last; ++axis) append(at(shape, axis));
  }

  /// Checks that the result is a valid shape.
  constexpr void finish() noexcept {
    if (failed_) return;
    if (overflows_ || least_product_ > largest()) {
      fail(errc::overflow) << "the non-zero extents of " << out_.ref() << too_many_elements{largest()};
    } else if (this->trace() != nullptr && (may_overflow_ || most_product_ > largest())) {
      trace_size_check();
    }
  }

 private:
  constexpr void overflow(const term& a, const char* sign, const term& b) noexcept {
    fail(errc::overflow) << (a.known() ? "" : "at least ") << a.least << sign << b.least << " overflows 64 bits";
  }

  /// Whether the unknown extents are distinct ones of one operand, which had no more room for them than the result.
  [[nodiscard]] constexpr bool inherits_size(std::int64_t room) const noexcept {
    const program& steps = *this->trace();
    int operand = no_node;
    axis_set used;
    for (std::size_t axis = 0; axis < out_.rank; ++axis) {
      if (steps.outputs[axis] == no_node) continue;
      const node& source = steps.nodes[steps.outputs[axis]];
      if (source.what != operation::input || source.value > room) return false;
      const auto source_axis = static_cast<std::size_t>(steps.outputs[axis] - source.operands[0]);
      if ((operand != no_node && operand != source.operands[0]) || used.contains(source_axis)) return false;
      operand = source.operands[0];
      used.insert(source_axis);
    }
    return true;
  }

  constexpr void trace_size_check() noexcept {
    term room = largest() / out_.ref().known_product();
    if (inherits_size(room.least)) return;
    std::size_t unknowns = 0;
    for (std::size_t axis = 0; axis < out_.rank; ++axis) unknowns += out_.extents[axis] == dynamic ? 1 : 0;
    term product = 1;
    for (std::size_t axis = 0; axis < out_.rank; ++axis) {
      if (out_.extents[axis] != dynamic) continue;
      const term factor{0, INT64_MAX, this->trace()->outputs[axis]};
      product = unknowns == 1 ? factor : multiply(product, this->at_least_one(factor));
    }
    static_cast<void>(this->at_least(room, product));
  }

  const char* name_;
  shape_builder& out_;
  error& failure_;
  result_limits limits_;
  std::int64_t least_product_ = 1;
  std::int64_t most_product_ = 1;
  bool overflows_ = false;
  bool may_overflow_ = false;
  bool failed_ = false;
};
}  // namespace dimlit::detail
