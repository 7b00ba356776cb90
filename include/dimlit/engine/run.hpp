#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/tables.hpp>
#include <dimlit/engine/operand.hpp>
#include <dimlit/engine/plan.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/errors/failure.hpp>
#include <dimlit/errors/result.hpp>

// The one way from a public function to its rule. `f` calls `run`, and `try_f` calls `try_run` with the same arguments.
// Both go to the class that `call` chooses from the types.
namespace dimlit::detail {
/// Runs a rule on values, for the error of a check that has failed. It has no code if the rule passes.
template <class Rule, std::size_t Capacity, class... Lowered>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_values(result_limits limits, const Lowered&... arguments) {
  shape_table<Capacity> scratch;
  shape_builder out = scratch.builder();
  error failure{no_error};
  static_cast<void>(evaluate_on_intervals<Rule>(out, limits, failure, arguments...));
  return failure;
}

/// A call with the result of an earlier mistake among its arguments.
struct absorbed_call {
  static constexpr placeholder run(const auto&... /*arguments*/) noexcept { return {}; }
  static constexpr placeholder try_run(const auto&... /*arguments*/) noexcept { return {}; }
};

/// A call whose result is a run-time shape.
template <class Rule, class... Arguments>
class run_time_call {
  using type = typename Rule::template untyped<Arguments...>;

 public:
  [[nodiscard]] static constexpr type run(const Arguments&... arguments) {
    type out;
    if (!on_integers(out, arguments...)) [[unlikely]]
      on_intervals_or_raise(out, arguments...);
    return out;
  }

  static constexpr result<type> try_run(const Arguments&... arguments) {
    result<type> out;
    if (!on_integers(*out, arguments...)) [[unlikely]] {
      error failure{no_error};
      if (!on_intervals(*out, failure, arguments...)) out = failure;
    }
    return out;
  }

 private:
  DIMLIT_DETAIL_INLINE static constexpr bool on_integers(type& out, const Arguments&... arguments) {
    if constexpr (Rule::takes_any_number) {
      shape_builder built = access::table(out).builder();
      if (!evaluate_on_integers<Rule, lowered<Arguments>...>(built, {}, argument<Arguments>::lower(arguments)...))
        return false;
      access::table(out).names.commit(built);
      return true;
    } else {
      return false;
    }
  }

  static constexpr bool on_intervals(type& out, error& failure, const Arguments&... arguments) {
    shape_builder built = access::table(out).builder();
    if (!evaluate_on_intervals<Rule, lowered<Arguments>...>(built, {}, failure,
                                                            argument<Arguments>::lower(arguments)...))
      return false;
    access::table(out).names.commit(built);
    return true;
  }

  DIMLIT_DETAIL_OUTLINE static constexpr void on_intervals_or_raise(type& out, const Arguments&... arguments) {
    error failure{no_error};
    if (!on_intervals(out, failure, arguments...)) raise_error(failure);
  }
};

/// How a typed call fails; see errors/failure.hpp.
template <class Rule, class... Arguments>
struct planned_failure {
  using planned = plan<Rule, Arguments...>;
  static constexpr int checks = planned::value.code.checks;

  static constexpr error explain(const Arguments&... arguments) {
    constexpr bool is_small = planned::value.is_valid && planned::value.rank <= default_capacity;
    return explain_values<Rule, is_small ? default_capacity : max_rank, lowered<Arguments>...>(
        value_of<limits_of<typename planned::index_type>>, argument<Arguments>::lower(arguments)...);
  }

  /// The rule words the check itself, with `?` for each value. If that shows no shape, the operands' are added.
  static constexpr error explain_types(int check) {
    error failure = trace_rule<planned::capacity, Rule, Arguments...>(check).failure;
    if (failure.message().find('(') != std::string_view::npos) return failure;
    program ignored{};
    const char* before = " for ";
    const auto add = [&]<class Lowered>(const Lowered& operand) {
      if constexpr (std::is_base_of_v<shape_ref, Lowered>)
        sentence{&failure} << std::exchange(before, " and ") << operand;
    };
    in_order{(add(argument<Arguments>::trace_inputs(ignored)), 0)...};
    return failure;
  }
};

enum class on_failure : std::uint8_t { raise, give_error, give_false };

/// A call whose result is typed. Only its traced program runs.
template <class Plan, class Slots = std::make_index_sequence<Plan::value.code.slots>,
          class Steps = std::make_index_sequence<Plan::value.code.step_count>>
struct typed_call;

/// The same rule, for a `try_` call that can succeed only on an empty shape.
template <class Rule>
struct if_empty : Rule {
  template <class Self>
  static constexpr typename Rule::extra evaluate(auto& context, const auto&... arguments) {
    context.accepts_only_empty = true;
    return Rule::template evaluate<Rule>(context, arguments...);
  }
};

/// The same rule, with what it would check at run time as a precondition.
template <class Rule>
struct assumed : Rule {
  static constexpr bool is_checked = checks_preconditions;
};

template <class Rule, class... Arguments>
concept valid_if_empty = Rule::checks_strides && plan<if_empty<Rule>, Arguments...>::value.is_valid;

/// A call that the types prove wrong.
template <class Rule, class... Arguments>
struct refused_call : refusal<plan<Rule, Arguments...>::failure> {
  static constexpr placeholder run(const Arguments&... /*arguments*/) noexcept { return {}; }

  /// The values give a fuller sentence than the types, unless the fault lies in the types alone.
  static constexpr auto try_run(const Arguments&... arguments) {
    if constexpr (valid_if_empty<Rule, Arguments...>) {
      return typed_call<plan<if_empty<Rule>, Arguments...>>::try_run(arguments...);
    } else {
      return result<typename Rule::template untyped<Arguments...>>{error_of<refused_call>(0, arguments...)};
    }
  }

  static constexpr int checks = 1;
  static constexpr error explain_types(int /*check*/) {
    constexpr error found = plan<Rule, Arguments...>::failure();
    return found;
  }
  static constexpr error explain(const Arguments&... arguments) {
    const error failure = planned_failure<Rule, Arguments...>::explain(arguments...);
    return failure.code() == no_error ? explain_types(0) : failure;
  }
};

template <class Rule, class... Arguments, std::size_t... Slot, std::size_t... Step>
struct typed_call<plan<Rule, Arguments...>, std::index_sequence<Slot...>, std::index_sequence<Step...>> {
  using planned = plan<Rule, Arguments...>;
  using failure = planned_failure<Rule, Arguments...>;

  template <on_failure Reaction = on_failure::raise>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const Arguments&... arguments) {
    std::int64_t slot[] = {value_of<planned::value.code.constants[Slot]>..., 0};
    std::int64_t* inputs = slot;
    in_order{(argument<Arguments>::load(arguments, inputs), 0)...};
    int passed = 0;
    using code = straight_line<Rule::is_checked, planned::value.code.steps[Step]...>;
    [[maybe_unused]] bool is_valid = true;
    if constexpr (sizeof(typename planned::index_type) <= 4) {
      std::int32_t narrow[] = {static_cast<std::int32_t>(slot[Slot])..., 0};
      is_valid = code::run(slot, narrow, passed);
    } else {
      is_valid = code::run(slot, nullptr, passed);
    }
    [[maybe_unused]] const std::int64_t* const outputs = slot + value_of<planned::value.code.first_output>;
    if constexpr (Reaction == on_failure::give_false) {
      return is_valid;
    } else if constexpr (Reaction == on_failure::raise) {
      if constexpr (planned::value.code.checks != 0 && Rule::is_checked) {
        if (!is_valid) [[unlikely]]
          raise_failure<failure>(passed, arguments...);
      }
      return Rule::template make<planned>(outputs, arguments...);
    } else {
      using outcome = decltype(result{Rule::template make<planned>(outputs, arguments...)});
      if constexpr (planned::value.code.checks != 0) {
        if (!is_valid) [[unlikely]]
          return outcome{error_of<failure>(passed, arguments...)};
      }
      return outcome{Rule::template make<planned>(outputs, arguments...)};
    }
  }

  DIMLIT_DETAIL_INLINE static constexpr auto try_run(const Arguments&... arguments) {
    return run<on_failure::give_error>(arguments...);
  }
};

template <class Rule, class... Arguments>
constexpr auto* choose_call() noexcept {
  if constexpr (!all_of({!is_placeholder<Arguments>...})) {
    return static_cast<absorbed_call*>(nullptr);
  } else if constexpr (Rule::chooses_call) {
    return Rule::template choose_call<Rule, Arguments...>();
  } else if constexpr (!all_of({argument<Arguments>::is_typed...})) {
    return static_cast<run_time_call<Rule, Arguments...>*>(nullptr);
  } else if constexpr (!plan<Rule, Arguments...>::value.is_valid) {
    return static_cast<refused_call<Rule, Arguments...>*>(nullptr);
  } else {
    return static_cast<typed_call<plan<Rule, Arguments...>>*>(nullptr);
  }
}

template <class Rule, class... Arguments>
struct chosen_call {
  using type = std::remove_pointer_t<decltype(choose_call<Rule, Arguments...>())>;
};

template <class Rule, class... Arguments>
using call = typename chosen_call<Rule, Arguments...>::type;

/// The first argument of `run`, which lets overload resolution weigh the overload that reports a mistake.
struct run_tag {};

/// Runs a rule, and raises if it fails. Call it as `run<Rule>({}, arguments...)`.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto run(run_tag /*tag*/, const Arguments&... arguments) {
  return call<Rule, Arguments...>::run(arguments...);
}

/// Never chosen. Weighing it reports a mistake that the types prove, from the function that the user called.
template <class Rule, class... Arguments>
void run(typename call<Rule, Arguments...>::refused_type, const Arguments&...);

/// Runs a rule, and returns its error if it fails, even one that the types prove.
template <class Rule, class... Arguments>
DIMLIT_DETAIL_INLINE constexpr auto try_run(const Arguments&... arguments) {
  return call<Rule, Arguments...>::try_run(arguments...);
}

/// The base of every rule; see evaluate.hpp. By itself, it is for a rule that only checks.
struct gives_nothing {
  struct extra {};
  static constexpr bool takes_any_number = true;
  static constexpr bool checks_strides = false;
  static constexpr bool chooses_call = false;
  static constexpr bool is_checked = true;

  template <class... Arguments>
  using index_type = widest_index<Arguments...>;
  template <class... Arguments>
  using untyped = extra;

  template <class Rule>
  DIMLIT_DETAIL_INLINE static constexpr extra evaluate(auto& context, const auto&... arguments) {
    Rule::apply(context, arguments...);
    return {};
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr extra make(const std::int64_t* /*outputs*/,
                                                   const auto&... /*arguments*/) noexcept {
    return {};
  }
};
}  // namespace dimlit::detail
