#pragma once
#include <cstddef>
#include <dimlit/dimensions/tables.hpp>
#include <dimlit/engine/context.hpp>
#include <dimlit/engine/intervals.hpp>
#include <dimlit/engine/known_integers.hpp>

// Running a rule on values. The dimensions of its result go into `out`, and the rest into `extra`.
namespace dimlit::detail {
/// If the answer is false, the rule failed or met a `?`.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool evaluate_on_integers(shape_builder& out, typename Rule::extra& extra,
                                                                       result_limits limits,
                                                                       const Arguments&... arguments) {
  rule_context<deferred<known_integer, Rule>> context{{}, Rule::name, out, limits, nullptr};
  extra = Rule::template evaluate<Rule>(context, arguments...);
  out = context.result();
  return !context.failed();
}

/// If the answer is false, `failure` says why.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_OUTLINE constexpr bool evaluate_on_intervals(shape_builder& out,
                                                                         typename Rule::extra& extra,
                                                                         result_limits limits, error& failure,
                                                                         const Arguments&... arguments) {
  using number_type = deferred<interval, Rule>;
  rule_context<number_type> context{typename number_type::arithmetic{{}}, Rule::name, out, limits, &failure};
  extra = Rule::template evaluate<Rule>(context, arguments...);
  out = context.result();
  return !context.failed();
}

/// The error of a check that has failed. It has no code if the rule passes.
template <class Rule, std::size_t Capacity, class... Lowered>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_values(result_limits limits, const Lowered&... arguments) {
  shape_table<Capacity> scratch;
  shape_builder out = scratch.builder();
  typename Rule::extra extra;
  error failure{no_error};
  static_cast<void>(evaluate_on_intervals<Rule>(out, extra, limits, failure, arguments...));
  return failure;
}
}  // namespace dimlit::detail
