#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/rule.hpp>
#include <dimlit/engine/straight_line.hpp>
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
};

#if defined(DIMLIT_DETAIL_SENTENCES_FROM_TYPES)
template <class Rule, class... Arguments, int Check>
inline constexpr error error_from_types<planned_failure<Rule, Arguments...>, Check> =
    sentence_of<plan<Rule, Arguments...>::capacity>(
        &evaluate_on_types<typename plan<Rule, Arguments...>::number, Rule, Arguments...>,
        settings_for<Rule, typename plan<Rule, Arguments...>::index_type>, Check);
#endif

enum class on_failure : std::uint8_t { raise, give_error, give_false };

/// A call whose result is typed. Only its traced program runs.
template <class Plan, class Given = std::make_index_sequence<Plan::value.code.first_step>,
          class Steps = std::make_index_sequence<Plan::value.code.steps>,
          class Outputs = std::make_index_sequence<Plan::value.code.outputs>>
struct traced_call;

template <class Rule, class... Arguments, std::size_t... Given, std::size_t... Step, std::size_t... Output>
struct traced_call<plan<Rule, Arguments...>, std::index_sequence<Given...>, std::index_sequence<Step...>,
                   std::index_sequence<Output...>> {
  using planned = plan<Rule, Arguments...>;
  using failure = planned_failure<Rule, Arguments...>;

  template <on_failure Reaction = on_failure::raise>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const Arguments&... arguments) {
    constexpr int first = sizeof...(Given);
    constexpr int slots = first + sizeof...(Step);
    std::int64_t slot[slots + 1] = {value_of<planned::value.code.words[Given]>...};
    std::int64_t* inputs = slot;
    in_order{(argument<Arguments>::load(arguments, inputs), 0)...};
    int passed = 0;
    using code =
        straight_line<Rule::is_checked, std::index_sequence<Step...>, planned::value.code.words[first + Step]...>;
    [[maybe_unused]] bool is_valid = true;
    if constexpr (sizeof(typename planned::index_type) <= 4) {
      std::int32_t narrow[slots + 1] = {static_cast<std::int32_t>(slot[Given])...};
      is_valid = code::template run<first>(slot, narrow, passed);
      // Numbers that merge with a failure's path stay 64 bits wide, and nvcc then widens all that is made of them. So
      // once the checks have passed, the steps run again without them.
      if constexpr (is_device_pass && Reaction == on_failure::raise && planned::value.code.checks != 0 &&
                    Rule::is_checked) {
        if (!is_valid) [[unlikely]]
          raise_failure<failure>(passed, arguments...);
        static_cast<void>(
            straight_line<false, std::index_sequence<Step...>,
                          planned::value.code.words[first + Step]...>::template run<first>(slot, narrow, passed));
      }
    } else {
      is_valid = code::template run<first>(slot, passed);
    }
    [[maybe_unused]] const std::int64_t outputs[] = {slot[value_of<planned::value.code.words[slots + Output]>]..., 0};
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
