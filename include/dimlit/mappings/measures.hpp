#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/door.hpp>
#include <dimlit/mappings/modes/mode_list.hpp>

// The rules behind a mapping's members. The mapping is valid, so they cannot fail.

namespace dimlit::detail {
/// The base of a rule whose `apply` returns a number.
struct gives_number : gives_nothing {
  static constexpr kinds takes = kind::mapping;
  using extra = std::int64_t;

  template <class Rule>
  static constexpr extra evaluate(auto& context, const auto&... arguments) {
    return context.output(Rule::apply(context, arguments...));
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr extra make(const std::int64_t* outputs, const auto&... /*arguments*/) noexcept {
    return value_of<Plan::value.extra> == dynamic ? outputs[0] : value_of<Plan::value.extra>;
  }
};

/// How far the offsets reach below 0 if `sign` is -1, above it if 1, or both ways together if 0.
template <class Number, std::size_t... Room>
constexpr Number reach_of(const mode_list<Number, Room...>& modes, const Number& empty, int sign) noexcept {
  rule_context<Number>& context = modes.context;
  Number total = 0;
  for (const auto& next : modes) {
    const Number digit = context.select(empty, 0, last_digit(context, next));
    Number reach = context.multiply_within(context.magnitude(next.stride), digit, context.largest());
    if (sign < 0) reach = context.select(context.is_less(next.stride, 0), reach, 0);
    if (sign > 0) reach = context.select(context.is_less(next.stride, 0), 0, reach);
    total = context.add_within(total, reach, context.largest());
  }
  return total;
}

/// One more than the highest offset that a swizzle can give, or the index type's limit if that is less.
template <class Number, std::size_t... Room>
constexpr Number swizzled_span(const mode_list<Number, Room...>& modes, const Number& empty) noexcept {
  rule_context<Number>& context = modes.context;
  const auto sum = [&](const Number& a, const Number& b) {
    const Number room = context.subtract(context.largest(), a);
    return context.add_within(a, context.select(context.is_less(room, b), room, b), context.largest());
  };
  const std::int64_t run = modes.swizzle.run();
  const Number runs = context.divide_down(sum(modes.origin, reach_of(modes, empty, 1)), run);
  return context.select(empty, 0, sum(context.multiply_within(runs, run, context.largest()), run));
}

/// How far the lowest offset lies below 0.
template <class Number, std::size_t... Room>
constexpr Number depth_of(const mode_list<Number, Room...>& modes, const Number& empty) noexcept {
  rule_context<Number>& context = modes.context;
  if (modes.swizzle.is_on()) return 0;
  const Number below = reach_of(modes, empty, -1);
  if (modes.origin.is(0)) return below;
  const Number depth = context.add_within(below, context.subtract(0, modes.origin), context.largest());
  return context.select(empty, 0, context.larger(depth, 0));
}

/// How many elements lie from the lowest offset to the highest, with those that lie between them and offset 0.
template <class Number, std::size_t... Room>
constexpr Number span_of(const mode_list<Number, Room...>& modes, const Number& empty) noexcept {
  rule_context<Number>& context = modes.context;
  const std::int64_t largest = context.largest();
  if (modes.swizzle.is_on()) return swizzled_span(modes, empty);
  if (modes.origin.is(0)) return context.add_within(context.negation(empty), reach_of(modes, empty, 0), largest);
  const Number end =
      context.add_within(modes.origin, context.add_within(reach_of(modes, empty, 1), 1, largest), largest);
  return context.add_within(context.select(empty, 0, context.larger(end, 0)), depth_of(modes, empty), largest);
}

struct span_rule : gives_number {
  static constexpr const char* name = "required_span_size";

  template <class Number>
  static constexpr Number apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    const mode_list<Number> modes{context, mapping};
    return span_of(modes, modes.is_empty());
  }
};

struct depth_rule : gives_number {
  static constexpr const char* name = "min_offset";

  template <class Number>
  static constexpr Number apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    const mode_list<Number> modes{context, mapping};
    return depth_of(modes, modes.is_empty());
  }
};

/// Whether counting through the indices in order gives the offsets 0, 1, 2, ...
struct contiguous_rule : gives_number {
  static constexpr const char* name = "is_contiguous";

  template <class Number>
  static constexpr Number apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    const mode_list<Number> modes{context, mapping};
    return counts_up(modes);
  }

  template <class Number>
  static constexpr Number counts_up(const mode_list<Number>& modes) noexcept {
    rule_context<Number>& context = modes.context;
    Number agrees = modes.swizzle.is_on() ? 0 : context.is_surely_equal(modes.origin, 0);
    Number inner_size = 1;
    for (std::size_t left = modes.rank; left != 0; --left) {
      const mode_span<Number>& axis = modes.axes[left - 1];
      Number unit = 1;
      for (std::size_t place = axis.first; place <= axis.last; ++place) {
        const auto& [extent, stride] = modes.modes[place];
        Number is_used = context.may_be_less(1, extent);
        if (axis.is_padded) is_used = context.both(is_used, context.is_less(unit, axis.size));
        const Number packed = context.saturating_multiply(inner_size, unit);
        agrees = context.both(agrees, context.select(is_used, context.is_surely_equal(stride, packed), 1));
        unit = context.saturating_multiply(unit, extent);
      }
      inner_size = context.multiply_within(inner_size, axis.size, context.largest());
    }
    return context.either(modes.is_empty(), agrees);
  }
};
}  // namespace dimlit::detail
