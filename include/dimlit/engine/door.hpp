#pragma once
#include <dimlit/engine/operand.hpp>
#include <dimlit/engine/traced_call.hpp>
#include <dimlit/engine/value_call.hpp>
#include <dimlit/errors/compile_error.hpp>

// The one way from a public function to its rule. `f` calls `run`, and `try_f` calls `try_run` with the same arguments.
// Both go to the class that `choose_way` picks from the kinds of the operands.
namespace dimlit::detail {
// The ways that belong to later folders, and what the table asks about them.

template <class Rule>
struct with_handle;  // views/with_handle.hpp
template <class Rule>
struct with_promises;  // mappings/results/promises.hpp
template <class Rule, class First, class... Rest>
struct composite_call;  // views/composite/composite_call.hpp
template <class Rule, class First, class... Rest>
struct constant_call;  // mappings/results/constant_call.hpp
template <class Rule, class... Arguments>
struct plain_call;  // This and the next four: symbolic/calls/
template <class Rule, class... Arguments>
struct typed_symbolic_call;
template <class Rule, class... Arguments>
struct expression_call;
template <class Rule, class... Arguments>
struct symbolic_plan;
template <class T>
struct symbolic_argument;
template <class Plan>
struct direct_subscript;  // views/direct_subscript.hpp

/// An argument whose type holds all that a rule reads of it.
template <class T>
inline constexpr bool is_fixed = std::is_empty_v<T>;

/// A call with the result of an earlier mistake among its arguments.
struct absorbed_call {
  static constexpr placeholder run(const auto&... /*arguments*/) noexcept { return {}; }
  static constexpr placeholder try_run(const auto&... /*arguments*/) noexcept { return {}; }
};

/// A call that no values could make right, with its sentence. `try_run` gives a `result<Made>`.
template <explainer Explain, class Made = void>
struct impossible_call : refusal<Explain> {
  static constexpr placeholder run(const auto&... /*arguments*/) noexcept { return {}; }
  static constexpr result<Made> try_run(const auto&... /*arguments*/) noexcept {
    constexpr error found = Explain();
    return found;
  }
};

template <class Rule, bool IsView>
constexpr error explain_missing_header() {
  return say<Rule>(error{errc::invalid_argument})
         << Rule::name << ": with these arguments the result is a " << (IsView ? "dyn_view" : "dyn_mapping")
         << "; include <dimlit/dyn_view.hpp>, or give them types";
}

template <class Rule>
constexpr error explain_not_constant() {
  return say<Rule>(error{errc::invalid_argument})
         << Rule::name << ": a distribution is a type, so give the other arguments in <>";
}

/// Whether a first operand of this kind sends the call to `Rule::on_mappings`.
template <class Rule, kinds First>
concept redirected = (First & kind::with_strides) != 0 && !std::is_void_v<typename Rule::on_mappings>;

template <class Rule, kinds First>
using bare_rule = type_if<redirected<Rule, First>, typename Rule::on_mappings, Rule>;

/// The rule that runs. A view adds its handle to the rule for mappings.
template <class Rule, kinds First, class Bare = bare_rule<Rule, First>>
using rule_for = type_if<(First & kind::view) != 0 && Bare::keeps_elements, with_handle<Bare>, Bare>;

// Each of these is a concept, so that it instantiates no more than its answer needs.

template <class T>
concept is_defined = requires { sizeof(T); };

template <class... Arguments>
concept all_typed = all_of({argument<Arguments>::is_typed...});

template <class... Arguments>
concept all_fixed = all_of({is_fixed<Arguments>...});

/// Its type says that an address or a `?` is a multiple of something.
template <class T>
concept has_promises = T::detail_has_promises;

template <class Rule, class... Arguments>
concept passes_as_constant =
    Rule::numbers != needs::no_number && all_fixed<Arguments...> && constant_call<Rule, Arguments...>::value.is_valid;

template <class Rule, kinds First>
concept redirects_distribution = First == kind::distribution && !std::is_void_v<typename Rule::on_distributions>;

template <class Rule, class... Arguments>
concept traceable = all_typed<Arguments...> && (Rule::numbers != needs::every_number || all_fixed<Arguments...>);

/// A typed view is refused instead, since a kernel could not use the `dyn_view` that it would become.
template <class Rule, class... Arguments>
concept stopped_by_unknown = Rule::numbers == needs::some_numbers && !Rule::has_handle && !all_fixed<Arguments...> &&
                             plan<Rule, Arguments...>::value.fault == errc::unknown_extent;

/// An unchecked `[]` of a view that has one stride for each dimension, and nothing else.
template <class Rule, class First>
concept subscripts_directly = Rule::is_subscript && Rule::has_handle && !Rule::is_checked && argument<First>::is_plain;

template <class Rule, class... Arguments>
concept fixed_expressions = Rule::runs_on_expressions && all_of({symbolic_argument<Arguments>::is_fixed...});

/// Every symbol has a value, and the result could keep no expression, or has a plain extent that only run time knows.
template <class Rule, class... Arguments>
concept plain_values = all_of({symbolic_argument<Arguments>::has_values...}) &&
                       (!Rule::runs_on_expressions || all_typed<Arguments...> ||
                        !all_of({!symbolic_argument<Arguments>::has_plain_unknowns...}));

/// The table. Its first row that fits is the way in which a call runs.
template <class Given, class First, class... Rest>
constexpr auto choose_way() noexcept {
  constexpr kinds first = kind_of<First>;
  constexpr kinds rest = kinds_of<Rest...>;
  using plain_rule = rule_for<Given, first>;
  constexpr kinds takes = Given::takes | (plain_rule::takes & kind::symbolic_mapping) |
                          (redirected<Given, kind::mapping> ? kind::mapping_or_view : 0);
  constexpr kinds then_takes =
      Given::then_takes & ~(redirected < Given, first & kind::mapping_or_view > ? kind::dyn_expression : 0);
  using rule = type_if<plain_rule::keeps_elements && has_promises<First>, with_promises<plain_rule>, plain_rule>;

  // Mistakes that the kinds alone show.
  if constexpr (((first | rest) & kind::failed) != 0) {
    return absorbed_call{};
  } else if constexpr (redirects_distribution<Given, first> && all_fixed<Rest...>) {
    return choose_way<typename Given::on_distributions, First, Rest...>();
  } else if constexpr (redirects_distribution<Given, first>) {
    return impossible_call<explain_not_constant<Given>>{};
  } else if constexpr ((first & ~takes) != 0) {
    return impossible_call<explain_operand<Given, takes, first>>{};
  } else if constexpr ((rest & ~then_takes) != 0) {
    return impossible_call<explain_operand<Given, then_takes, rest & ~then_takes>>{};

    // A view that has several mappings.
  } else if constexpr (first == kind::composite_view && plain_rule::keeps_elements) {
    return composite_call<plain_rule, First, Rest...>{};

    // Symbolic operands.
  } else if constexpr (first == kind::symbolic_mapping && rule::keeps_elements) {
    return expression_call<rule, First, Rest...>{};
  } else if constexpr (((first | rest) & (kind::symbolic | kind::expression)) != 0) {
    if constexpr (fixed_expressions<rule, First, Rest...>) {
      using planned = symbolic_plan<rule, First, Rest...>;
      if constexpr (planned::value.is_valid) {
        return typed_symbolic_call<rule, First, Rest...>{};
      } else {
        return impossible_call<planned::failure, typename planned::untyped>{};
      }
    } else if constexpr (plain_values<rule, First, Rest...>) {
      return plain_call<Given, First, Rest...>{};
    } else if constexpr (rule::runs_on_expressions) {
      return expression_call<rule, First, Rest...>{};
    } else {
      return value_call<rule, First, Rest...>{};
    }

    // Typed operands.
  } else if constexpr (passes_as_constant<rule, First, Rest...>) {
    return constant_call<rule, First, Rest...>{};
  } else if constexpr (traceable<rule, First, Rest...>) {
    if constexpr (constexpr bool is_valid = plan<rule, First, Rest...>::value.is_valid;
                  is_valid && subscripts_directly<rule, First>) {
      return direct_subscript<plan<rule, First, Rest...>>{};
    } else if constexpr (is_valid) {
      return traced_call<plan<rule, First, Rest...>>{};
    } else if constexpr (stopped_by_unknown<rule, First, Rest...>) {
      return value_call<rule, First, Rest...>{};
    } else {
      return refused_call<rule, First, Rest...>{};
    }

    // Run-time operands. A program that has none should not pay for the headers of their mappings and views.
  } else if constexpr (!is_defined<typename rule::template untyped<First, Rest...>>) {
    return impossible_call<explain_missing_header<Given, rule::has_handle>>{};
  } else {
    return value_call<rule, First, Rest...>{};
  }
}

template <class Rule, class... Arguments>
using call = decltype(choose_way<Rule, Arguments...>());

/// The first argument of `run`, which lets overload resolution weigh the overload that reports a mistake.
struct run_tag {};

/// Runs a rule, and raises if it fails. Call it as `run<Rule>({}, arguments...)`.
template <class Rule, class... Arguments>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr auto run(run_tag /*tag*/, const Arguments&... arguments) {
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
}  // namespace dimlit::detail
