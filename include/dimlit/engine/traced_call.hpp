#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/rule.hpp>
#include <dimlit/errors/failure.hpp>
#include <dimlit/errors/result.hpp>

// Calls whose arguments are all typed. The compiler runs the rule, and keeps only the steps that the `?`s need.
namespace dimlit::detail {
/// How a typed call fails; see errors/failure.hpp.
template <class Rule, class... Arguments>
struct planned_failure {
  using planned = plan<Rule, Arguments...>;
  static constexpr int checks = planned::value.code.checks;

  static constexpr error explain(const Arguments&... arguments) {
    constexpr bool is_small = planned::value.is_valid && planned::value.rank <= default_capacity;
    return explain_values<Rule, typename planned::number, is_small ? default_capacity : max_rank,
                          lowered<Arguments>...>(value_of<limits_of<typename planned::index_type>>,
                                                 argument<Arguments>::lower(arguments)...);
  }

  /// The rule words the check itself, with `?` for each value. If that shows no shape, the operands' are added.
  static constexpr error explain_types(int check) {
    error failure = trace_rule<planned::capacity, typename planned::number, Rule, Arguments...>(check).failure;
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
struct traced_call;

template <class Rule, class... Arguments, std::size_t... Slot, std::size_t... Step>
struct traced_call<plan<Rule, Arguments...>, std::index_sequence<Slot...>, std::index_sequence<Step...>> {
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
      // Numbers that merge with a failure's path stay 64 bits wide, and nvcc then widens all that is made of them. So
      // once the checks have passed, the steps run again without them.
      if constexpr (is_device_pass && Reaction == on_failure::raise && planned::value.code.checks != 0 &&
                    Rule::is_checked) {
        if (!is_valid) [[unlikely]]
          raise_failure<failure>(passed, arguments...);
        static_cast<void>(straight_line<false, planned::value.code.steps[Step]...>::run(slot, narrow, passed));
      }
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
concept valid_if_empty = Rule::checks_strides && plan<if_empty<Rule>, Arguments...>::value.is_valid;

/// A call that the types prove wrong.
template <class Rule, class... Arguments>
struct refused_call : refusal<plan<Rule, Arguments...>::failure> {
  static constexpr placeholder run(const Arguments&... /*arguments*/) noexcept { return {}; }

  /// The values give a fuller sentence than the types, unless the fault lies in the types alone.
  static constexpr auto try_run(const Arguments&... arguments) {
    if constexpr (valid_if_empty<Rule, Arguments...>) {
      return traced_call<plan<if_empty<Rule>, Arguments...>>::try_run(arguments...);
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
}  // namespace dimlit::detail
