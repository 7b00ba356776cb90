#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/run.hpp>
#include <dimlit/mappings/mode_list.hpp>

// The rules behind a mapping's members. The mapping is valid, so they cannot fail.

namespace dimlit::detail {
/// The base of a rule whose `apply` returns a number.
struct gives_number : gives_nothing {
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

/// How far apart the offsets lie: all of them, or just those below 0.
template <bool OnlyBelow>
struct reach_rule : gives_number {
  static constexpr const char* name = "reach";

  template <class Number>
  static constexpr Number apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    const Number empty = is_empty(context, mapping);
    Number total = OnlyBelow ? 0 : context.negation(empty);
    for (const auto& next : mode_list<Number>{context, mapping}) {
      const Number digit = context.select(empty, 0, last_digit(context, mapping, next));
      Number reach = context.multiply_within(context.magnitude(next.stride), digit, context.largest());
      if (OnlyBelow) reach = context.select(context.is_less(next.stride, 0), reach, 0);
      total = context.add_within(total, reach, context.largest());
    }
    return total;
  }
};

/// Whether counting through the indices in order gives the offsets 0, 1, 2, ...
struct contiguous_rule : gives_number {
  static constexpr const char* name = "is_contiguous";

  template <class Number>
  static constexpr Number apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    const mode_list<Number> modes{context, mapping};
    Number agrees = 1;
    Number inner_size = 1;
    for (const auto* next = modes.end(); next != modes.begin();) {
      --next;
      const Number extent = context.at(mapping, next->axis).extent;
      const Number is_used = next->extent == 1 ? 0 : context.is_less(next->unit, extent);
      const Number packed = context.saturating_multiply(inner_size, next->unit);
      agrees = context.both(agrees, context.select(is_used, context.is_equal(next->stride, packed), 1));
      const bool ends_axis = next == modes.begin() || next[-1].extent == 0;
      if (ends_axis) inner_size = context.multiply_within(inner_size, extent, context.largest());
    }
    return context.either(is_empty(context, mapping), agrees);
  }
};
}  // namespace dimlit::detail
