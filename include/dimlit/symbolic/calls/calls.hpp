#pragma once
#include <cstddef>
#include <dimlit/shapes/cast.hpp>
#include <dimlit/symbolic/calls/operands.hpp>
#include <dimlit/symbolic/reasoning/growth.hpp>

// The ways of running a call that has a symbolic argument; engine/door.hpp chooses among them.
//   `typed_symbolic_call` runs the rule in the compiler, and gives a typed symbolic shape;
//   `plain_call` runs it on the plain shapes;
//   `expression_call` runs it on expressions, and gives a `dyn_symbolic` or a `dyn_symbolic_mapping`.
namespace dimlit::detail {
/// What is left to do at run time, once the compiler knows the result: compare the symbols that operands share, check
/// the conditions that none of them had, and check the size unless an operand shows that it fits.
template <class Number>
constexpr void carry_symbols(rule_context<Number>& context, const shape_ref& result, bool is_known_to_fit,
                             std::initializer_list<const held_symbols*> operands) noexcept {
  valuation<Number> values{context};
  take_held(context, values, operands);
  const auto any_holder = [&](const auto& test) {
    bool found = false;
    for (const held_symbols* const operand : operands) found = found || (operand->count != 0 && test(operand->shape));
    return found;
  };
  values.check(result, [&](claim_ref claim) {
    return any_holder([&](const stored_shape& operand) {
      return claim.is(relation::at_least) ? contains(operand.facts(), claim.sum()) : contains(operand.choices(), claim);
    });
  });
  if (!is_known_to_fit) return output_valid(context, values, result);
  const stored_shape stored = result;
  for (const sum_ref sum : stored.sums()) {
    const auto has_it = [&](const stored_shape& operand) { return contains(operand.sums(), sum); };
    if (!context.failed() && !only_grows(stored, sum) && !any_holder(has_it)) static_cast<void>(values.evaluate(sum));
  }
  output_symbols(context, values, result);
}

template <class Rule, class S, bool IsKnownToFit>
struct carry_rule : gives_symbolic<S> {
  static constexpr const char* name = Rule::name;

  static constexpr void apply(auto& context, const auto&... operands) noexcept {
    carry_symbols(context, S::detail_form::expressions(), IsKnownToFit, {&operands...});
  }
};

/// Only compares the symbols that operands share.
template <class Rule>
struct agreement_rule : gives_nothing {
  static constexpr const char* name = Rule::name;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const auto&... operands) noexcept {
    valuation<Number> values{context};
    take_held(context, values, {&operands...});
  }
};

template <class T>
using held_type = decltype(symbolic_argument<T>::held(std::declval<const T&>()));

template <class T>
using plain_type_of = std::remove_cvref_t<decltype(symbolic_argument<T>::plain(std::declval<const T&>()))>;

template <class... Arguments>
concept may_share_symbols = (std::size_t{!std::is_same_v<held_type<Arguments>, no_symbols>} + ... + 0) > 1;

/// Runs `Call` once the operands are known to agree on their symbols.
template <class Call, class Rule, class... Arguments>
struct after_agreement {
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const Arguments&... arguments) {
    if constexpr (may_share_symbols<Arguments...>) {
      static_cast<void>(
          call<agreement_rule<Rule>, held_type<Arguments>...>::run(symbolic_argument<Arguments>::held(arguments)...));
    }
    return Call::run(arguments...);
  }

  DIMLIT_DETAIL_INLINE static constexpr auto try_run(const Arguments&... arguments) {
    if constexpr (may_share_symbols<Arguments...>) {
      const auto agreed = detail::try_run<agreement_rule<Rule>>(symbolic_argument<Arguments>::held(arguments)...);
      if (!agreed) return decltype(Call::try_run(arguments...)){agreed.error()};
    }
    return Call::try_run(arguments...);
  }
};

template <class Rule, class... Arguments>
struct on_plain_shapes {
  using inner = call<Rule, plain_type_of<Arguments>...>;

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const Arguments&... arguments) {
    return inner::run(symbolic_argument<Arguments>::plain(arguments)...);
  }
  DIMLIT_DETAIL_INLINE static constexpr auto try_run(const Arguments&... arguments) {
    return inner::try_run(symbolic_argument<Arguments>::plain(arguments)...);
  }
};

/// It derives from the plain call, to report that one's mistake.
template <class Rule, class... Arguments>
struct plain_call : on_plain_shapes<Rule, Arguments...>::inner,
                    after_agreement<on_plain_shapes<Rule, Arguments...>, Rule, Arguments...> {
  using after_agreement<on_plain_shapes<Rule, Arguments...>, Rule, Arguments...>::run;
  using after_agreement<on_plain_shapes<Rule, Arguments...>, Rule, Arguments...>::try_run;
};

template <class Rule, class... Arguments>
struct on_expressions {
  using type = type_if<Rule::keeps_elements, dyn_symbolic_mapping, dyn_symbolic>;

  [[nodiscard]] static constexpr type run(const Arguments&... arguments) {
    type out;
    if (error failure{no_error}; !fill(out, failure, arguments...)) raise_error(failure);
    return out;
  }

  static constexpr result<type> try_run(const Arguments&... arguments) {
    result<type> out;
    if (error failure{no_error}; !fill(*out, failure, arguments...)) out = failure;
    return out;
  }

 private:
  static constexpr bool fill(type& out, error& failure, const Arguments&... arguments) {
    return evaluate_on_expressions<Rule, Arguments...>(access::table(out), INT64_MAX, failure, arguments...);
  }
};

template <class Rule, class... Arguments>
struct expression_call : after_agreement<on_expressions<Rule, Arguments...>, Rule, Arguments...> {};

template <class Rule, class... Arguments>
struct symbolic_plan {
  using untyped = dyn_symbolic;
  using index_type = widest_index<Arguments...>;

  static constexpr symbolic_outcome value = [] {
    symbolic_outcome made;
    made.is_valid = evaluate_on_expressions<Rule, Arguments...>(made.table, largest_index<index_type>, made.failure,
                                                                typename symbolic_argument<Arguments>::stand_in{}...);
    return made;
  }();
  static constexpr error failure() { return value.failure; }
};

template <class Result, class Operand>
inline constexpr bool fits_within = false;
template <class Result, class Operand>
inline constexpr bool fits_within<Result, symbols_of<Operand>> =
    is_no_larger(Result::detail_form::expressions(), Operand::detail_form::expressions());

template <class Rule, class... Arguments>
struct carrying {
  using planned = symbolic_plan<Rule, Arguments...>;
  using made = typename described_symbolic<planned, typename planned::index_type>::type;
  using type =
      call<carry_rule<Rule, made, !all_of({!fits_within<made, held_type<Arguments>>...})>, held_type<Arguments>...>;
};

template <class Rule, class... Arguments>
struct typed_symbolic_call : carrying<Rule, Arguments...>::type {
  using inner = typename carrying<Rule, Arguments...>::type;

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(const Arguments&... arguments) {
    return inner::run(symbolic_argument<Arguments>::held(arguments)...);
  }
  DIMLIT_DETAIL_INLINE static constexpr auto try_run(const Arguments&... arguments) {
    return inner::try_run(symbolic_argument<Arguments>::held(arguments)...);
  }
};
}  // namespace dimlit::detail
