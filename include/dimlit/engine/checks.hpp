#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/context.hpp>
#include <type_traits>

// The checks and steps that rules share, each with its sentence.
namespace dimlit::detail {
/// A parameter that takes no part in deduction, so that a plain integer converts to it.
template <class T>
using converted = const std::type_identity_t<T>&;

/// `a`, with what `b` adds to its extent. Names may differ.
template <class Number>
DIMLIT_DETAIL_INLINE constexpr dimension<Number> same_extent(rule_context<Number>& context, const dimension<Number>& a,
                                                             const dimension<Number>& b) noexcept {
  dimension<Number> same = a;
  if (!a.extent.known() && b.extent.known()) same = b;
  Number extent = a.extent;
  if (!context.equal(extent, b.extent)) context.fail(errc::extent_mismatch) << a << " does not match " << b;
  same.extent = extent;
  return same;
}

template <class Number>
DIMLIT_DETAIL_INLINE constexpr dimension<Number> broadcast_extent(rule_context<Number>& context,
                                                                  const dimension<Number>& a,
                                                                  const dimension<Number>& b) noexcept {
  dimension<Number> both = a;
  if (a.extent.is(1) || (!a.extent.known() && b.extent.known() && !b.extent.is(1))) both = b;
  Number extent = a.extent;
  if (!context.broadcast(extent, b.extent)) [[unlikely]]
    context.fail(errc::extent_mismatch) << a << " does not broadcast with " << b;
  both.extent = extent;
  return both;
}

template <class Number>
constexpr Number stretched_extent(rule_context<Number>& context, const dimension<Number>& from,
                                  const dimension<Number>& to) noexcept {
  Number extent = from.extent;
  if (!context.broadcast_to(extent, to.extent)) {
    context.fail(errc::extent_mismatch) << from << " does not broadcast to " << to;
  }
  return extent;
}

/// Dimensions that land on one axis of a result. Their names must agree. It remembers which gave the extent and which
/// the name, so that a message blames the right operand.
template <class Number>
struct aligned {
  dimension<Number> sized;
  dimension<Number> named;

  DIMLIT_DETAIL_INLINE constexpr explicit aligned(const dimension<Number>& first) noexcept
      : sized(first), named(first) {}

  DIMLIT_DETAIL_INLINE constexpr void agree(rule_context<Number>& context, const dimension<Number>& next) noexcept {
    if (next.name == named.name || !next.name) return;
    if (named.name)
      context.fail(errc::name_mismatch) << named << " is aligned with " << next << ", which has another name";
    named = next;
  }

  constexpr void match(rule_context<Number>& context, const dimension<Number>& next) noexcept {
    agree(context, next);
    sized = same_extent(context, sized, next);
  }

  DIMLIT_DETAIL_INLINE constexpr void broadcast(rule_context<Number>& context, const dimension<Number>& next) noexcept {
    agree(context, next);
    sized = broadcast_extent(context, sized, next);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr dimension<Number> merged() const noexcept {
    return {sized.extent, named.name};
  }
};

constexpr bool same_rank(auto& context, const shape_ref& a, const shape_ref& b) noexcept {
  if (a.rank != b.rank) {
    context.fail(errc::rank_mismatch) << a << " has " << counted{a.rank, "dimension"} << " but " << b << " has "
                                      << b.rank;
  }
  return a.rank == b.rank;
}

/// An argument that must be at least `least`; it is `least` after a failure.
template <class Number>
constexpr Number at_least(rule_context<Number>& context, const char* what, converted<Number> given,
                          std::int64_t least) noexcept {
  Number value = given;
  if (context.at_least(value, least)) return value;
  context.fail(errc::invalid_argument) << what << " is " << value << " but must be at least " << least;
  return least;
}

/// The quotient by a positive `divisor` that must leave no remainder.
template <class Number>
constexpr Number divide_exactly(rule_context<Number>& context, const dimension<Number>& whole,
                                converted<dimension<Number>> divisor) noexcept {
  if (!context.divides(whole.extent, divisor.extent)) {
    context.fail(errc::not_divisible) << whole << " is not divisible by " << divisor;
  }
  return context.divide_down(whole.extent, divisor.extent);
}

/// The number of elements in the axes from `first` up to `last`, which cannot overflow.
template <class Number>
constexpr Number count_elements(rule_context<Number>& context, const shape_ref& shape, std::size_t first,
                                std::size_t last) noexcept {
  Number product = 1;
  for (std::size_t axis = first; axis < last; ++axis) {
    product = context.multiply_within(product, context.at(shape, axis).extent, context.largest());
  }
  return product;
}

/// Appends `shape` with another extent at `axis`.
template <class Number>
constexpr void append_with(rule_context<Number>& context, const shape_ref& shape, std::size_t axis,
                           converted<Number> extent) noexcept {
  context.append(shape, 0, axis);
  context.append({extent, shape.name(axis)});
  context.append(shape, axis + 1, shape.rank);
}

constexpr void refuse_repeated(auto& context, const name_ref& name) noexcept {
  context.fail(errc::repeated_name) << "the result would have the name " << name << " twice";
}

/// Carries a dimension over with a name that the user chose, and so must not repeat.
constexpr void carry_as(auto& context, const shape_ref& shape, std::size_t axis, const name_ref& name) noexcept {
  if (!context.carry_as(shape, axis, name)) refuse_repeated(context, name);
}

/// Appends a dimension whose name the user chose, and so must not repeat.
template <class Number>
constexpr void append_new(rule_context<Number>& context, converted<dimension<Number>> next) noexcept {
  if (!context.append(next)) refuse_repeated(context, next.name);
}

/// Text that is one name, or `_` or nothing for none.
constexpr name_ref read_one_name(auto& context, text_ref text) noexcept {
  scanner in{text.data, text.size};
  name_ref name;
  if (starts_name(in.skip_space())) in.take_name(name);
  in.skip_space();
  if (in.at != in.size) in.expected("expected one name but found");
  if (in.fault.cause != nullptr) context.fail(in.fault, text);
  return name;
}

/// Finds an axis and adds it to a set, where it must be new.
constexpr std::size_t take_axis(auto& context, const shape_ref& shape, const axis_ref& given,
                                axis_set& taken) noexcept {
  const std::size_t axis = context.find(shape, given);
  if (axis == not_found) return not_found;
  if (taken.contains(axis)) {
    context.fail(errc::bad_axis) << context.at(shape, axis) << " is listed twice";
    return not_found;
  }
  taken.insert(axis);
  return axis;
}
}  // namespace dimlit::detail
