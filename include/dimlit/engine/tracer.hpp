#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/description.hpp>
#include <dimlit/engine/arguments.hpp>
#include <dimlit/engine/evaluate.hpp>
#include <utility>

// Running a rule on the types of its arguments. nvcc keeps a copy of a function's large locals for each of its
// instantiations, so those are all in functions that many calls share.
namespace dimlit::detail {
/// The room that a call gets first: for so many nodes, and for a result of so many dimensions.
inline constexpr int usual_program_size = 128;
inline constexpr std::size_t usual_rank = 8;

template <int Capacity>
inline constexpr std::size_t traced_rank = Capacity == usual_program_size ? usual_rank : max_rank;

/// What the compiler learns. It has no sentence, since that is large, and can be found again.
template <class Extra, int Capacity>
struct trace : sized_description<traced_rank<Capacity>> {
  Extra extra;
  pruned_program<Capacity> code;
  bool is_too_long;
  bool is_past_limit;
  errc fault;
};

/// What a trace works in.
template <class Interval, class Extra>
struct trace_state {
  program& steps;
  rule_context<Interval>& context;
  Extra& extra;
  error& failure;
};

/// Gives a rule the inputs of one call.
template <class Interval, class Extra>
using evaluation = void (*)(const trace_state<Interval, Extra>&);

/// What else a trace needs to know.
struct trace_settings {
  const char* name;
  result_limits limits;
  bool has_narrow_index;
  bool is_checked;
};

/// Runs a call, in which the recorded check with the number `failing_check` fails, if there is one.
template <int Capacity, class Interval, class Extra>
constexpr trace<Extra, Capacity> run_trace(evaluation<Interval, Extra> evaluate, const trace_settings& call,
                                           error& failure, int failing_check) {
  trace<Extra, Capacity> traced{};
  std::int64_t extents[max_rank];
  name_buffer names;
  node nodes[Capacity];
  program steps{nodes, Capacity, call.has_narrow_index};
  rule_context<Interval> context{typename Interval::arithmetic{{&steps, failing_check}}, call.name,
                                 names.builder(extents), call.limits, &failure};
  evaluate({steps, context, traced.extra, failure});
  traced.is_too_long = steps.size + steps.output_count > Capacity || context.result().rank > traced_rank<Capacity>;
  if (traced.is_too_long) {
    context.fail(errc::limit_exceeded) << "too many dimensions and checks for one typed call; the limit is "
                                       << Capacity;
  }
  traced.fault = failure.code();
  traced.is_past_limit = traced.is_too_long || traced.fault == errc::limit_exceeded;
  if (!context.failed()) {
    traced.take(context.result());
    prune(steps, call.is_checked, traced.code);
  }
  return traced;
}

template <int Capacity, class Interval, class Extra>
[[nodiscard]] constexpr trace<Extra, Capacity> trace_of(evaluation<Interval, Extra> evaluate,
                                                        const trace_settings& call) {
  error failure{no_error};
  return run_trace<Capacity>(evaluate, call, failure, -1);
}

/// The sentence of a call that the types prove wrong, or of a recorded check that is made to fail.
template <int Capacity, class Interval, class Extra>
[[nodiscard]] constexpr error sentence_of(evaluation<Interval, Extra> evaluate, const trace_settings& call,
                                          int failing_check) {
  error failure{no_error};
  run_trace<Capacity>(evaluate, call, failure, failing_check);
  return failure;
}

/// A check's sentence has `?` for each value. If that shows no shape, this adds the operands'.
template <class Lazy>
class operand_list {
 public:
  constexpr explicit operand_list(error& failure) noexcept
      : out_(failure.message().find('(') == std::string_view::npos ? &failure : nullptr) {}

  constexpr void add(const shape_ref* shape) noexcept { out_ << std::exchange(before_, " and ") << *shape; }
  static constexpr void add(const void* /*other*/) noexcept {}

 private:
  deferred<sentence, Lazy> out_;
  const char* before_ = " for ";
};

/// A constructor, because only a braced list evaluates arguments in order, and each declares the next inputs.
template <class Rule>
struct traced_evaluation {
  template <class State, class... Lowered>
  constexpr traced_evaluation(const State& state, const Lowered&... arguments) {
    state.extra = Rule::template evaluate<Rule>(state.context, arguments...);
    if constexpr (is_device_pass) {
      if (!state.context.has_failed_on_purpose()) return;
      operand_list<deferred<void, Rule>> operands{state.failure};
      in_order{(operands.add(&arguments), 0)...};
    }
  }
};

template <class Interval, class Rule, class... Arguments>
constexpr void evaluate_on_types(const trace_state<Interval, extra_of<Rule, Interval>>& state) {
  traced_evaluation<Rule>{state,
                          static_cast<const lowered<Arguments>&>(argument<Arguments>::trace_inputs(state.steps))...};
}
}  // namespace dimlit::detail
