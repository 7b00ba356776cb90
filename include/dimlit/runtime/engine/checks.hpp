#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/context.hpp>

// The checks that rules share, each with its sentence.
namespace dimlit::detail {
/// `a`, with what `b` adds to its extent. Names may differ.
template <class Dimension>
DIMLIT_DETAIL_INLINE constexpr Dimension same_extent(auto& rule, const Dimension& a, const Dimension& b) noexcept {
  Dimension same = rule.is_known(a.extent) || !rule.is_known(b.extent) ? a : b;
  auto extent = a.extent;
  if (!rule.equal(extent, b.extent)) rule.fail(errc::extent_mismatch) << a << " does not match " << b;
  same.extent = extent;
  return same;
}

template <class Dimension>
DIMLIT_DETAIL_INLINE constexpr Dimension broadcast_extent(auto& rule, const Dimension& a, const Dimension& b) noexcept {
  const bool b_decides =
      rule.is_one(a.extent) || (!rule.is_known(a.extent) && rule.is_known(b.extent) && !rule.is_one(b.extent));
  Dimension both = b_decides ? b : a;
  auto extent = a.extent;
  if (!rule.broadcast(extent, b.extent)) [[unlikely]]
    rule.fail(errc::extent_mismatch) << a << " does not broadcast with " << b;
  both.extent = extent;
  return both;
}

/// Dimensions that land on one axis of a result. Their names must agree. It remembers which gave the extent and which
/// the name, so that a message blames the right operand.
template <class Dimension>
struct aligned {
  Dimension sized;
  Dimension named;

  DIMLIT_DETAIL_INLINE constexpr explicit aligned(const Dimension& first) noexcept : sized(first), named(first) {}

  DIMLIT_DETAIL_INLINE constexpr void agree(auto& rule, const Dimension& next) noexcept {
    if (!named.name) {
      named = next;
    } else if (next.name && next.name != named.name) {
      rule.fail(errc::name_mismatch) << named << " is aligned with " << next << ", which has another name";
    }
  }

  DIMLIT_DETAIL_INLINE constexpr void match(auto& rule, const Dimension& next) noexcept {
    agree(rule, next);
    sized = same_extent(rule, sized, next);
  }

  DIMLIT_DETAIL_INLINE constexpr void broadcast(auto& rule, const Dimension& next) noexcept {
    agree(rule, next);
    sized = broadcast_extent(rule, sized, next);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Dimension merged() const noexcept { return {sized.extent, named.name}; }
};

constexpr bool same_rank(auto& rule, const shape_ref& a, const shape_ref& b) noexcept {
  if (a.rank != b.rank) {
    rule.fail(errc::rank_mismatch) << a << " has " << counted{a.rank, "dimension"} << " but " << b << " has " << b.rank;
  }
  return a.rank == b.rank;
}

/// An argument that must be at least `least`; it is `least` after a failure.
constexpr term at_least(auto& rule, const char* what, term value, std::int64_t least) noexcept {
  if (rule.at_least(value, least)) return value;
  rule.fail(errc::invalid_argument) << what << " is " << value << " but must be at least " << least;
  return least;
}

/// The quotient by a positive `divisor` that must leave no remainder.
constexpr term divide_exactly(auto& rule, const dimension& whole, const dimension& divisor) noexcept {
  if (!rule.divides(whole.extent, divisor.extent)) {
    rule.fail(errc::not_divisible) << whole << " is not divisible by " << divisor;
  }
  return rule.divide_down(whole.extent, divisor.extent);
}

/// The number of elements in the axes from `first` up to `last`, which cannot overflow.
constexpr term count_elements(auto& rule, const shape_ref& shape, std::size_t first, std::size_t last) noexcept {
  term product = 1;
  for (std::size_t axis = first; axis < last; ++axis) {
    product = rule.multiply(product, rule.at(shape, axis).extent, rule.largest());
  }
  return product;
}

/// Appends `shape` with another extent at `axis`.
constexpr void append_with(auto& rule, const shape_ref& shape, std::size_t axis, const term& extent) noexcept {
  rule.append(shape, 0, axis);
  rule.append({extent, shape.name(axis)});
  rule.append(shape, axis + 1, shape.rank);
}

/// Appends a dimension whose name the user chose, and so must not repeat.
constexpr void append_new(auto& rule, const dimension& next) noexcept {
  if (!rule.append(next)) rule.fail(errc::repeated_name) << "the result would have the name " << next.name << " twice";
}

/// Text that is one name, or `_` or nothing for none.
constexpr name_ref read_one_name(auto& rule, text_ref text) noexcept {
  scanner in{text.data, text.size};
  name_ref name;
  if (starts_name(in.skip_space())) in.take_name(name);
  in.skip_space();
  if (in.at != in.size) in.expected("expected one name but found");
  if (in.fault.cause != nullptr) rule.fail(in.fault, text);
  return name;
}
}  // namespace dimlit::detail
