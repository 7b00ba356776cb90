#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/engine/operations.hpp>
#include <dimlit/errors/sentence.hpp>
#include <dimlit/support/integer.hpp>

namespace dimlit::detail {
template <class Number>
class integer_arithmetic;

/// The number that a rule works on when all are known. It has the members of an `interval`, and lives in a register.
struct known_integer {
  using arithmetic = integer_arithmetic<known_integer>;
  static constexpr std::size_t most_axes = default_capacity;
  static constexpr std::size_t most_modes = 2 * default_capacity;

  std::int64_t stored;

  known_integer() = default;
  DIMLIT_DETAIL_INLINE constexpr known_integer(std::int64_t given) noexcept : stored(given) {}

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool known() noexcept { return true; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t value() const noexcept { return stored; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool is(std::int64_t other) const noexcept { return stored == other; }
  [[nodiscard]] constexpr std::int64_t highest() const noexcept { return stored; }
  [[nodiscard]] constexpr bool is_positive() const noexcept { return stored > 0; }
};

/// What `interval_arithmetic` offers, for known integers; see that for the meanings. It words no failure, and counts an
/// unknown number as one. The caller then runs the rule again, on intervals.
template <class Number>
class integer_arithmetic {
 public:
  static constexpr bool words_failures = false;
  static constexpr bool has_expressions = false;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool failed() const noexcept { return failed_; }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Number unknown(std::int64_t /*least*/) noexcept {
    failed_ = true;
    return 1;
  }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Number unknown_extent(const shape_ref& /*shape*/,
                                                                     std::size_t /*axis*/) noexcept {
    return unknown(0);
  }
  [[nodiscard]] static constexpr Number input(std::int64_t value, int /*node*/) noexcept { return value; }
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr std::int64_t output(Number a) noexcept { return a.stored; }
  [[nodiscard]] static constexpr bool is_tracing() noexcept { return false; }
  [[nodiscard]] static constexpr Number at_run_time(Number a, std::int64_t /*least*/, std::int64_t /*most*/) noexcept {
    return a;
  }

  [[nodiscard]] static constexpr bool try_add(Number& a, Number b) noexcept {
    std::int64_t sum = 0;
    if (!checked_add(a.stored, b.stored, sum)) return false;
    a.stored = sum;
    return true;
  }
  [[nodiscard]] static constexpr bool try_multiply(Number& a, Number b) noexcept {
    std::int64_t product = 0;
    if (!checked_multiply(a.stored, b.stored, product)) return false;
    a.stored = product;
    return true;
  }
  [[nodiscard]] static constexpr Number add_within(Number a, Number b, std::int64_t /*bound*/) noexcept {
    return a.stored + b.stored;
  }
  [[nodiscard]] static constexpr Number multiply_within(Number a, Number b, std::int64_t /*bound*/) noexcept {
    return a.stored * b.stored;
  }
  [[nodiscard]] static constexpr Number saturating_multiply(Number a, Number b) noexcept {
    return detail::saturating_multiply(a.stored, b.stored);
  }
  [[nodiscard]] static constexpr Number subtract(Number a, Number b) noexcept { return a.stored - b.stored; }
  [[nodiscard]] static constexpr Number divide_down(Number a, Number b) noexcept {
    return detail::divide_down(a.stored, b.stored);
  }
  [[nodiscard]] static constexpr Number divide_up(Number a, Number b) noexcept {
    return detail::divide_up(a.stored, b.stored);
  }
  [[nodiscard]] static constexpr Number remainder(Number a, Number b) noexcept {
    return detail::remainder(a.stored, b.stored);
  }
  [[nodiscard]] static constexpr Number magnitude(Number a) noexcept { return a.stored < 0 ? -a.stored : a.stored; }
  [[nodiscard]] static constexpr Number larger(Number a, Number b) noexcept { return a.stored > b.stored ? a : b; }
  [[nodiscard]] static constexpr Number is_less(Number a, Number b) noexcept { return a.stored < b.stored ? 1 : 0; }
  [[nodiscard]] static constexpr Number is_equal(Number a, Number b) noexcept { return a.stored == b.stored ? 1 : 0; }
  [[nodiscard]] static constexpr Number select(Number condition, Number a, Number b) noexcept {
    return condition.stored != 0 ? a : b;
  }
  [[nodiscard]] static constexpr Number slice_bound(Number extent, Number bound, Number step) noexcept {
    return detail::slice_bound(extent.stored, bound.stored, step.stored);
  }
  [[nodiscard]] static constexpr Number slice_length(Number extent, Number start, Number stop, Number step) noexcept {
    return detail::slice_length(extent.stored, start.stored, stop.stored, step.stored);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool at_least(Number& a, Number b) noexcept {
    return a.stored >= b.stored;
  }
  [[nodiscard]] static constexpr bool is_index(Number& a, Number count) noexcept {
    return update<operation::is_index>(a, count);
  }
  [[nodiscard]] static constexpr bool not_zero(Number a) noexcept { return a.stored != 0; }
  [[nodiscard]] static constexpr bool divides(Number a, Number b) noexcept { return update<operation::divides>(a, b); }
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool equal(Number& a, Number b) noexcept {
    return a.stored == b.stored;
  }
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool broadcast(Number& a, Number b) noexcept {
    return update<operation::broadcast>(a, b);
  }
  [[nodiscard]] static constexpr bool broadcast_to(Number& a, Number b) noexcept {
    if (!update<operation::broadcast_to>(a, b)) return false;
    a = b;
    return true;
  }

 protected:
  DIMLIT_DETAIL_INLINE constexpr void count_toward_size(Number extent) noexcept {
    if (extent.stored > 0 && !checked_multiply(size_, extent.stored, size_)) [[unlikely]]
      failed_ = true;
  }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool size_fits(const shape_ref& /*result*/,
                                                              std::int64_t limit) const noexcept {
    return size_ <= limit;
  }

  bool failed_ = false;

 private:
  /// Leaves `a` as it is if the check fails.
  template <operation Check>
  DIMLIT_DETAIL_INLINE static constexpr bool update(Number& a, Number b) noexcept {
    std::int64_t out = a.stored;
    if (!execute<Check>(out, a.stored, b.stored)) return false;
    a = out;
    return true;
  }

  std::int64_t size_ = 1;
};
}  // namespace dimlit::detail
