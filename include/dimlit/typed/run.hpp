#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/engine/evaluate.hpp>
#include <dimlit/text/result.hpp>
#include <dimlit/typed/plan.hpp>
#include <dimlit/typed/refusal.hpp>

// The one way from a public function to its rule, whatever mix of typed and run-time arguments it has.
namespace dimlit::detail {
template <class T>
[[nodiscard]] constexpr std::size_t capacity_for() noexcept {
  if constexpr (shape_or_layout<T>) {
    return most_dimensions<T>();
  } else if constexpr (requires(const T& range) { *std::begin(range); }) {
    return most_dimensions<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>();
  } else {
    return 0;
  }
}

template <class... Arguments>
[[nodiscard]] constexpr std::size_t result_capacity() noexcept {
  std::size_t most = default_capacity;
  for (const std::size_t needed : {capacity_for<Arguments>()...}) most = needed > most ? needed : most;
  return most;
}

/// A `dyn_shape`, or something larger if an argument is.
template <class... Arguments>
using dynamic_result = basic_dyn_shape<result_capacity<Arguments...>()>;

template <class Rule, std::size_t Capacity, class... Arguments>
[[nodiscard]] constexpr bool evaluate_into(shape_table<Capacity>& table, error& failure, result_limits limits,
                                           const Arguments&... arguments) {
  table.names.keys = {};  // A quick attempt may have written some.
  shape_builder out = table.builder();
  const bool passes =
      evaluate<Rule, lowered<Arguments>...>(out, failure, limits, argument<Arguments>::lower(arguments)...);
  table.names.commit(out);
  return passes;
}

template <class Rule, std::size_t Capacity, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool passes_quickly(shape_table<Capacity>& table,
                                                                 const Arguments&... arguments) noexcept {
  if constexpr (quick_rule<Rule>) {
    return evaluate_quickly<Rule, lowered<Arguments>...>(table, argument<Arguments>::lower(arguments)...);
  }
  return false;
}

template <class Rule, std::size_t Capacity, class... Arguments>
DIMLIT_DETAIL_OUTLINE constexpr void evaluate_or_raise(shape_table<Capacity>& table, result_limits limits,
                                                       const Arguments&... arguments) {
  error failure{errc::invalid_argument};
  if (!evaluate_into<Rule>(table, failure, limits, arguments...)) raise_error(failure);
}

template <class Rule, class... Arguments>
[[nodiscard]] constexpr dynamic_result<Arguments...> run_dynamic(const Arguments&... arguments) {
  dynamic_result<Arguments...> out;
  auto& table = access::table(out);
  if (!passes_quickly<Rule>(table, arguments...)) evaluate_or_raise<Rule>(table, {}, arguments...);
  return out;
}

template <class Rule, class... Arguments>
constexpr result<dynamic_result<Arguments...>> try_run_dynamic(const Arguments&... arguments) {
  result<dynamic_result<Arguments...>> out;
  auto& table = access::table(*out);
  error failure{errc::invalid_argument};
  if (!passes_quickly<Rule>(table, arguments...) && !evaluate_into<Rule>(table, failure, {}, arguments...))
    out = failure;
  return out;
}

/// Runs the engine on the values, for the message of a check that has failed.
template <class Rule, class Index, std::size_t Capacity, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain(const Arguments&... arguments) {
  shape_table<Capacity> scratch;
  error failure{errc::invalid_argument};
  static_cast<void>(evaluate_into<Rule>(scratch, failure, {largest_index<Index>, false}, arguments...));
  return failure;
}

template <class Rule, class Index, std::size_t Capacity, class... Arguments>
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE void raise_failed(Arguments... arguments) {
  raise_error(explain<Rule, Index, Capacity>(arguments...));
}

/// How a rule is run. With none of these, it is as a traced program.
struct route {
  bool absorbed = false;
  bool dynamic = false;
  bool refused = false;
  bool engine = false;
};

template <class Rule, class... Arguments>
[[nodiscard]] constexpr route choose_route() noexcept {
  if constexpr ((is_placeholder<Arguments> || ...)) {
    return {.absorbed = true};
  } else if constexpr (((argument<Arguments>::knows == known::nothing) || ...)) {
    return {.dynamic = true};
  } else if constexpr (!plan<Rule, Arguments...>::value.is_valid) {
    return {.refused = true};
  } else {
    return {.engine = ((argument<Arguments>::knows == known::form) || ...)};
  }
}

template <class Plan, class... Arguments>
struct planned_type {
  using type = typename described<Plan, typename Plan::index_type>::shape;
};

template <class Plan, class From, class To>
struct planned_type<Plan, From, target<To>> {
  using type = To;
};

/// A call whose result is typed.
template <class Rule, class... Arguments>
struct typed_call {
  using steps = plan<Rule, Arguments...>;
  using index_type = typename steps::index_type;
  using type = typename planned_type<steps, Arguments...>::type;
  static constexpr std::size_t capacity = steps::value.rank <= default_capacity ? default_capacity : max_rank;
  static constexpr bool uses_engine = choose_route<Rule, Arguments...>().engine;
  static constexpr bool can_fail = uses_engine || steps::value.has_checks || (std::is_unsigned_v<Arguments> || ...);

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto blank() noexcept {
    const index_type zeros[type::rank() + 1]{};
    return trusted<type>(zeros);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool compute(type& out, const Arguments&... arguments) {
    if constexpr (uses_engine) {
      shape_table<capacity> table;
      error ignored{errc::invalid_argument};
      if (!evaluate_into<Rule>(table, ignored, {largest_index<index_type>, false}, arguments...)) return false;
      out = trusted<type>(table.extents.at);
      return true;
    } else {
      return steps::compute(out, std::make_index_sequence<static_cast<std::size_t>(steps::value.steps.size)>{},
                            std::make_index_sequence<type::rank()>{}, arguments...);
    }
  }
};

/// Runs a rule, and raises if it fails. Call it as `run<Rule>({}, arguments...)`.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto run(run_tag /*tag*/, [[maybe_unused]] const Arguments&... arguments) {
  constexpr route way = choose_route<Rule, Arguments...>();
  if constexpr (way.absorbed || way.refused) {
    return placeholder{};
  } else if constexpr (way.dynamic) {
    return run_dynamic<Rule>(arguments...);
  } else {
    using call = typed_call<Rule, Arguments...>;
    auto out = call::blank();
    [[maybe_unused]] const bool passes = call::compute(out, arguments...);
    if constexpr (call::can_fail) {
      if (!passes) [[unlikely]]
        raise_failed<Rule, typename call::index_type, call::capacity>(arguments...);
    }
    return out;
  }
}

template <bool IsRefused, class Rule, class... Arguments>
struct refusal_of {};

template <class Rule, class... Arguments>
struct refusal_of<true, Rule, Arguments...> : refusal<plan<Rule, Arguments...>::failure> {};

/// Never chosen. Weighing it is what reports a mistake that the types prove, from the function that the user called.
template <class Rule, class... Arguments>
void run(typename refusal_of<choose_route<Rule, Arguments...>().refused, Rule, Arguments...>::type,
         const Arguments&...);

/// Runs a rule, and returns its error if it fails, even one that the types prove.
template <class Rule, class... Arguments>
DIMLIT_DETAIL_INLINE constexpr auto try_run([[maybe_unused]] const Arguments&... arguments) {
  constexpr route way = choose_route<Rule, Arguments...>();
  if constexpr (way.absorbed) {
    return placeholder{};
  } else if constexpr (way.dynamic) {
    return try_run_dynamic<Rule>(arguments...);
  } else if constexpr (way.refused) {
    using steps = plan<Rule, Arguments...>;
    // The engine shows the values of the ? extents, but knows nothing of the limit on a program's length.
    if constexpr (steps::value.steps.size > program::capacity) {
      constexpr error too_long = steps::value.failure;
      return result<dynamic_result<Arguments...>>{too_long};
    } else {
      return result<dynamic_result<Arguments...>>{explain<Rule, typename steps::index_type, max_rank>(arguments...)};
    }
  } else {
    using call = typed_call<Rule, Arguments...>;
    auto out = call::blank();
    using outcome = decltype(result{out});
    [[maybe_unused]] const bool passes = call::compute(out, arguments...);
    if constexpr (call::can_fail) {
      if (!passes) [[unlikely]]
        return outcome{explain<Rule, typename call::index_type, call::capacity>(arguments...)};
    }
    return outcome{out};
  }
}
}  // namespace dimlit::detail
