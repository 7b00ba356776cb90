#pragma once
#include <cstddef>
#include <dimlit/dimensions/tables.hpp>
#include <dimlit/engine/context.hpp>
#include <dimlit/engine/intervals.hpp>
#include <dimlit/engine/known_integers.hpp>

// Running a rule on values. The dimensions of its result go into `out`, and the rest into `extra`.
namespace dimlit::detail {
template <class Extra, class Number>
struct sized_extra {
  using type = Extra;
};

/// A rule's `extra`, with no more room than a run on this kind of number can fill.
template <class Rule, class Number>
using extra_of = typename sized_extra<typename Rule::extra, Number>::type;

/// If the answer is false, the rule failed or met a `?`.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool evaluate_on_integers(shape_builder& out,
                                                                       extra_of<Rule, known_integer>& extra,
                                                                       result_limits limits,
                                                                       const Arguments&... arguments) {
  rule_context<deferred<known_integer, Rule>> context{{}, Rule::name, out, limits, nullptr};
  extra = Rule::template evaluate<Rule>(context, arguments...);
  out = context.result();
  return !context.failed();
}

/// If the answer is false, `failure` says why.
template <class Rule, class Interval, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_OUTLINE constexpr bool evaluate_on_intervals(shape_builder& out,
                                                                         extra_of<Rule, Interval>& extra,
                                                                         result_limits limits, error& failure,
                                                                         const Arguments&... arguments) {
  rule_context<Interval> context{typename Interval::arithmetic{{}}, Rule::name, out, limits, &failure};
  extra = Rule::template evaluate<Rule>(context, arguments...);
  out = context.result();
  return !context.failed();
}

/// The error of a check that has failed. It has no code if the rule passes.
template <class Rule, class Interval, std::size_t Capacity, class... Lowered>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_values(result_limits limits, const Lowered&... arguments) {
  dimension_table<Capacity> scratch;
  shape_builder out = scratch.builder();
  extra_of<Rule, Interval> extra;
  error failure{no_error};
  static_cast<void>(evaluate_on_intervals<Rule, Interval>(out, extra, limits, failure, arguments...));
  return failure;
}
}  // namespace dimlit::detail
