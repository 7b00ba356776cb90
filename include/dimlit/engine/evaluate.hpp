#pragma once
#include <dimlit/engine/context.hpp>
#include <dimlit/engine/intervals.hpp>
#include <dimlit/engine/known_integers.hpp>

// A rule is a type with a `name` and one function, `apply(context, arguments...)`, for every kind of number. Its base
// says what it gives, such as `gives_shape`, and has
//   `evaluate<Rule>(context, arguments...)`, which applies it and returns what a type needs besides the dimensions;
//   `make<Plan>(outputs, arguments...)`, which builds a typed result;
//   `untyped<Arguments...>`, the result's type where the arguments' types give no better one.
namespace dimlit::detail {
/// Runs a rule on known integers. If the answer is false, the rule failed or met a `?`.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool evaluate_on_integers(shape_builder& out, result_limits limits,
                                                                       const Arguments&... arguments) {
  rule_context<deferred<known_integer, Rule>> context{{}, Rule::name, out, limits, nullptr};
  Rule::template evaluate<Rule>(context, arguments...);
  out = context.result();
  return !context.failed();
}

/// Runs a rule on intervals. If the answer is false, `failure` says why.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_OUTLINE constexpr bool evaluate_on_intervals(shape_builder& out, result_limits limits,
                                                                         error& failure,
                                                                         const Arguments&... arguments) {
  using interval_type = deferred<interval, Rule>;
  rule_context<interval_type> context{typename interval_type::arithmetic{{}}, Rule::name, out, limits, &failure};
  Rule::template evaluate<Rule>(context, arguments...);
  out = context.result();
  return !context.failed();
}
}  // namespace dimlit::detail
