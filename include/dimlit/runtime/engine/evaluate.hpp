#pragma once
#include <dimlit/runtime/engine/context.hpp>
#include <dimlit/runtime/engine/quick_context.hpp>
#include <dimlit/runtime/tables.hpp>

// A rule is a type with a `name` and a function `apply(context, arguments...)` that appends its result's dimensions.
namespace dimlit::detail {
/// A rule that uses only what `quick_context` offers.
template <class Rule>
concept quick_rule = Rule::is_quick;

/// A rule that picks dimensions of its one operand and never looks at an extent.
template <class Rule>
concept reordering_rule = Rule::only_reorders;

/// A rule whose result cannot have more elements than its operand, and so needs no check of its size.
template <class Rule>
concept shrinking_rule = reordering_rule<Rule> || Rule::never_grows;

/// Runs a rule in full. A constructor, because only a braced list evaluates arguments in order.
template <class Rule>
struct applied {
  template <class Context, class... Arguments>
  constexpr explicit applied(Context& context, const Arguments&... arguments) {
    Rule::apply(context, arguments...);
    if constexpr (!shrinking_rule<Rule>) context.finish();
  }
};

/// Runs a rule on values. On failure, `failure` says why.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_OUTLINE constexpr bool evaluate(shape_builder& out, error& failure, result_limits limits,
                                                            const Arguments&... arguments) {
  rule_context<deferred<void, Rule>> context{Rule::name, out, failure, limits};
  applied<Rule>{context, arguments...};
  return !context.failed();
}

template <bool shape_ref::* Flag, class Argument>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool is_flagged([[maybe_unused]] const Argument& argument) noexcept {
  if constexpr (std::is_same_v<Argument, shape_ref>) {
    return argument.*Flag;
  } else {
    return false;
  }
}

/// Tries a rule on values, writing to an empty table. If the answer is false, `evaluate` decides.
template <quick_rule Rule, class... Arguments, std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool evaluate_quickly(shape_table<Capacity>& out,
                                                                   const Arguments&... arguments) noexcept {
  const auto attempt = [&](auto context) DIMLIT_DETAIL_INLINE {
    Rule::apply(context, arguments...);
    out.names.commit(context.built());
    return context.succeeded();
  };
  if constexpr (!reordering_rule<Rule>) {
    if (!(detail::is_flagged<&shape_ref::may_have_names>(arguments) || ...))
      return attempt(quick_context<false, false>{out.builder()});
  }
  return !(detail::is_flagged<&shape_ref::has_words>(arguments) || ...) &&
         attempt(quick_context<reordering_rule<Rule>, true>{out.builder()});
}
}  // namespace dimlit::detail
