#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/axis.hpp>
#include <dimlit/errors/sentence.hpp>
#include <dimlit/syntax/dimension_reader.hpp>
#include <dimlit/syntax/phrases.hpp>

namespace dimlit::detail {
/// An integer that a rule is given.
struct input_number {
  number given = 0;
  int node = no_node;             ///< Set if the integer is not known yet.
  bool may_be_too_large = false;  ///< It is not known yet, and is too large if it reads as negative.

  constexpr void print(auto out) const noexcept { node == no_node ? out << given : out << "?"; }
};

/// Integers, or expressions that have become a rule's inputs.
template <class Range>
concept input_range = integer_range<Range> || std::is_same_v<element_of<Range>, input_number>;

/// An extent with its name, and where it came from, for messages.
template <class Number>
struct dimension {
  Number extent;
  name_ref name{};
  const shape_ref* source = nullptr;
  std::size_t axis = 0;

  constexpr void print(auto out) const noexcept {
    if (name) {
      out << name.text() << "=" << extent;
    } else if (!DIMLIT_DETAIL_IS_NULL(source)) {
      out << "axis " << axis << " (" << extent << ")";
    } else {
      out << extent;
    }
    if (!DIMLIT_DETAIL_IS_NULL(source)) out << " of " << *source;
  }
};

/// What the type of a rule's result allows.
struct result_limits {
  std::int64_t largest = INT64_MAX;
  bool is_signed = true;
  bool allows_dynamic = true;
};

/// What a rule works in: the arithmetic of one kind of number, the dimensions of the result, and the first failure.
/// Later failures are ignored, so a rule returns early only where going on would be unsafe.
/// A `Number` is a `known_integer`, an `interval` or a `symbolic_number`. Each has the same members, and an
/// `arithmetic`.
template <class Number>
class rule_context : public Number::arithmetic {
  using arithmetic = typename Number::arithmetic;

 public:
  /// Only an arithmetic that words failures uses `failure`.
  DIMLIT_DETAIL_INLINE constexpr rule_context(const arithmetic& numbers, const char* name, const shape_builder& out,
                                              result_limits limits, error* failure) noexcept
      : arithmetic(numbers), name_(name), out_(out), limits_(limits), failure_(failure) {}

  [[nodiscard]] constexpr std::int64_t largest() const noexcept { return limits_.largest; }
  [[nodiscard]] constexpr bool is_signed() const noexcept { return limits_.is_signed; }
  [[nodiscard]] constexpr bool is_result_typed() const noexcept { return !limits_.allows_dynamic; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const shape_builder& result() const noexcept { return out_; }

  /// Whether a call counts as valid if only an empty shape can pass its checks.
  bool accepts_only_empty = false;

  /// Makes `append` fail past so many dimensions.
  constexpr void limit_rank(std::size_t most) noexcept { out_.capacity = smaller(out_.capacity, most); }

  /// Starts the sentence, which begins with the rule's name.
  DIMLIT_DETAIL_INLINE constexpr auto fail(errc code) noexcept { return fail_without_name(code) << name_ << ": "; }

  DIMLIT_DETAIL_INLINE constexpr auto fail_without_name([[maybe_unused]] errc code) noexcept {
    if constexpr (arithmetic::has_expressions) {
      return this->with_expressions(start_sentence(code));
    } else if constexpr (arithmetic::words_failures) {
      return start_sentence(code);
    } else {
      this->failed_ = true;
      return no_sentence{};
    }
  }

  /// Forgets the failure if it has this code, for a rule that can word it better than the one that it has run.
  [[nodiscard]] constexpr bool withdraws(errc code) noexcept {
    return this->failed_ && failure_->code() == code && std::exchange(this->failed_, false);
  }

  DIMLIT_DETAIL_INLINE constexpr void fail(const text_fault& fault, text_ref text) noexcept {
    fail(fault.code) << fault_in_text{fault, text};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr dimension<Number> at(const shape_ref& shape, std::size_t axis) noexcept {
    const std::int64_t extent = shape.extents[axis];
    if (extent < 0) [[unlikely]]
      return {this->unknown_extent(shape, axis), shape.name(axis), &shape, axis};
    return {extent, shape.name(axis), &shape, axis};
  }

  /// An extent that has been appended.
  [[nodiscard]] constexpr Number result_extent(std::size_t axis) noexcept {
    if (out_.extents[axis] >= 0) return out_.extents[axis];
    return this->nth_output(out_.ref().unknowns_among(axis), limits_.largest);
  }

  /// The dimensions that have been appended, for a sentence.
  [[nodiscard]] constexpr auto result_text() const noexcept {
    if constexpr (arithmetic::has_expressions) {
      return this->with_outputs(out_.ref());
    } else {
      return out_.ref();
    }
  }

  [[nodiscard]] constexpr Number value(const input_number& input) noexcept {
    Number given = this->input(input.given.saturated(), input.node);
    if (input.given.too_large || (input.may_be_too_large && !this->at_least(given, 0))) {
      fail(errc::overflow) << input << " is too large; the limit is " << INT64_MAX;
    }
    return given;
  }

  /// An integer that goes into an extent. Where the result can say `?`, `dynamic` is any number from `least` up.
  [[nodiscard]] constexpr Number extent(const input_number& input, std::int64_t least = 0) noexcept {
    Number given = value(input);
    if (this->at_least(given, dynamic + 1)) return given;
    if (!limits_.allows_dynamic) fail(errc::unknown_extent) << "a typed shape needs every extent, but was given a ?";
    return this->unknown(least);
  }

  /// `not_found` after a failure.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t find(const shape_ref& shape, const axis_ref& axis) noexcept {
    const std::size_t found = find_axis(shape, axis);
    if (found == not_found && axis.is_name) fail(errc::unknown_name) << absent_name{shape, axis.name};
    if (found == not_found) fail(errc::bad_axis) << absent_position{shape, axis.position};
    return found;
  }

  /// Calls `visit` with each name of a list, until a failure.
  DIMLIT_DETAIL_INLINE constexpr void for_each_name(text_ref text, auto visit) noexcept {
    dimension_reader in{text.data, text.size, grammar::layout};
    while (!this->failed() && in.next()) visit(in.name);
    if (in.fault.cause != nullptr) fail(in.fault, text);
  }

  DIMLIT_DETAIL_INLINE constexpr void for_each_name(const shape_ref& layout, auto visit) noexcept {
    for (std::size_t axis = 0; axis < layout.rank && !this->failed(); ++axis) visit(layout.name(axis));
  }

  [[nodiscard]] constexpr Number add(Number a, const Number& b) noexcept {
    if (!this->try_add(a, b)) fail(errc::overflow) << a << " + " << b << " overflows 64 bits";
    return a;
  }

  /// For numbers that are not negative.
  [[nodiscard]] constexpr Number multiply(Number a, const Number& b) noexcept {
    if (!this->try_multiply(a, b)) fail(errc::overflow) << a << " * " << b << " overflows 64 bits";
    return a;
  }

  [[nodiscard]] constexpr Number both(const Number& a, const Number& b) noexcept {
    return a.is(1) ? b : this->select(b, a, 0);
  }
  [[nodiscard]] constexpr Number either(const Number& a, const Number& b) noexcept {
    return a.is(0) ? b : this->select(b, 1, a);
  }
  [[nodiscard]] constexpr Number negation(const Number& a) noexcept { return this->is_equal(a, 0); }

  // `is_equal` and `is_less`, for a choice that is only a shortcut, such as to ignore a stride that is never used.
  // Expressions take it only where they prove it, and so stay simple.
  [[nodiscard]] constexpr Number is_surely_equal(const Number& a, const Number& b) noexcept {
    if constexpr (arithmetic::has_expressions) {
      return this->proves_equal(a, b) ? 1 : 0;
    } else {
      return this->is_equal(a, b);
    }
  }

  [[nodiscard]] constexpr Number may_be_less(const Number& a, const Number& b) noexcept {
    if constexpr (arithmetic::has_expressions) {
      return this->proves_at_least(a, b) ? 0 : 1;
    } else {
      return this->is_less(a, b);
    }
  }

  /// The check that a condition is 1.
  [[nodiscard]] constexpr bool holds(Number condition) noexcept { return this->at_least(condition, 1); }

  /// Adds a dimension to the result. If its name is taken, it goes without, and the answer is false.
  DIMLIT_DETAIL_INLINE constexpr bool append(dimension<Number> next) noexcept {
    if (out_.rank == out_.capacity) [[unlikely]] {
      fail(errc::limit_exceeded) << "the result has too many dimensions; the limit is " << out_.capacity;
      return true;
    }
    if (!this->at_least(next.extent, 0)) [[unlikely]]
      fail(errc::negative_extent) << "negative extent " << dimension<Number>{next.extent, next.name};
    this->count_toward_size(next.extent);
    return out_.push(this->output(next.extent), next.name);
  }

  // `append`, for a rule whose result holds nothing but distinct dimensions of one shape, and so needs no check.

  DIMLIT_DETAIL_INLINE constexpr void carry(const shape_ref& shape, std::size_t axis) noexcept {
    out_.push_from(carried_extent(shape, axis), shape, axis);
  }

  DIMLIT_DETAIL_INLINE constexpr bool carry_as(const shape_ref& shape, std::size_t axis,
                                               const name_ref& name) noexcept {
    return out_.push(carried_extent(shape, axis), name);
  }

  /// Appends the dimensions from `first` up to `last`.
  constexpr void append(const shape_ref& shape, std::size_t first, std::size_t last) noexcept {
    for (std::size_t axis = first; axis < last; ++axis) append(at(shape, axis));
  }

  /// Checks that the result's size fits its index type.
  DIMLIT_DETAIL_INLINE constexpr void check_size() noexcept {
    if (!this->failed() && !this->size_fits(out_.ref(), limits_.largest)) {
      fail(errc::overflow) << "the non-zero extents of " << out_.ref() << too_many_elements{limits_.largest};
    }
  }

 private:
  DIMLIT_DETAIL_INLINE constexpr std::int64_t carried_extent(const shape_ref& shape, std::size_t axis) noexcept {
    return this->is_tracing() ? this->output(at(shape, axis).extent) : shape.extents[axis];
  }

  DIMLIT_DETAIL_COLD constexpr deferred<sentence, Number> start_sentence(errc code) noexcept {
    if (this->failed_) return sentence{nullptr};
    this->failed_ = true;
    *failure_ = error{code};
    return sentence{failure_};
  }

  const char* name_;
  shape_builder out_;
  result_limits limits_;
  error* failure_;
};
}  // namespace dimlit::detail
