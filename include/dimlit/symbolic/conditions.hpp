#pragma once

#include <dimlit/symbolic/dyn_symbolic_mapping.hpp>

// Adding conditions to a symbolic value, and proving that some follow from others.
namespace dimlit {
namespace detail {
/// A symbolic shape or mapping, an `expr`, a `condition` or a list of them.
template <class T>
concept has_conditions = any_symbolic<T> || requires { typename T::detail_conditions_tag; };

/// Those that a call can make anew.
template <class T>
concept rebuildable = has_conditions<T> && !typed_symbolic<T> && !std::is_same_v<T, condition_list>;

template <has_conditions T>
[[nodiscard]] constexpr stored_shape stored_of(const T& value) noexcept {
  if constexpr (any_symbolic<T>) {
    return detail::expressions_of(value);
  } else {
    return symbolic_access::stored(value);
  }
}

template <class T>
constexpr void require_own_claim([[maybe_unused]] workspace& work, [[maybe_unused]] const T& value) noexcept {
  if constexpr (std::is_same_v<T, condition>) {
    if (!work.logic.require(symbolic_access::claim(value))) work.conditions.contradiction();
  }
}

template <has_conditions... Premises>
constexpr void assume_all([[maybe_unused]] workspace& work, const Premises&... premises) noexcept {
  (work.conditions.assume(detail::stored_of(premises)), ...);
  (detail::require_own_claim(work, premises), ...);
}

/// Makes `to` what `change` makes of each sum of `from`, with the workspace's conditions.
template <rebuildable T>
constexpr void rebuild(workspace& work, T& to, const T& from, const auto& change) noexcept {
  if constexpr (std::is_same_v<T, expr>) {
    symbolic_access::take(work, to, change(symbolic_access::sum_in(work, from)));
  } else if constexpr (std::is_same_v<T, condition>) {
    symbolic_access::take(work, to, work.claims.with_sums(symbolic_access::claim(from), change));
  } else {
    access::table(to).commit_changed(work, access::table(from), change);
  }
}

template <rebuildable T, has_conditions... Others>
constexpr result<T> add_conditions(const T& value, const Others&... others) noexcept {
  return try_in_workspace<T>("with_conditions", [&](workspace& work, T& made) {
    work.conditions.assume(detail::stored_of(value));
    detail::assume_all(work, others...);
    detail::rebuild(work, made, value, [](sum_ref sum) { return sum; });
  });
}

/// Whether what `assume(workspace)` gives proves a claim: directly, or since no sizes meet its opposite.
// NOLINTNEXTLINE(misc-no-recursion): once
[[nodiscard]] constexpr bool is_proved(claim_ref claim, const auto& assume) noexcept {
  if (claim.is(relation::all)) {
    bool all = true;
    for (const claim_ref part : claim.parts()) all = all && is_proved(part, assume);
    return all;
  }
  return with_workspace([&](workspace& work) {
    assume(work);
    if (work.fault) return false;
    if (claim.is(relation::at_least) && work.logic.proves(claim.sum())) return true;
    const claim_ref left = work.logic.simplified(claim);
    if (work.fault || left.is_constant(true)) return !work.fault;
    if (!work.logic.require(work.claims.negated(left))) return true;
    work.finish();
    return work.fault.code == errc::invalid_argument;
  });
}

template <class Lazy>
constexpr error explain_bool() {
  return say<Lazy>(error{errc::invalid_argument}) << "proves: this takes a condition, but got a bool; for a == b write "
                                                     "equal(a, b), and for a != b not_equal(a, b)";
}

template <class... T>
concept any_lacks_conditions = ((any_operand<T> && !has_conditions<T>) || ...);

inline constexpr kinds kinds_with_conditions = kind::with_symbols | kind::expression;
}  // namespace detail

/// `with_conditions`, returning its error in place of raising it.
template <detail::has_conditions... Others>
constexpr result<dyn_symbolic> try_with_conditions(const dyn_symbolic& s, const Others&... others) noexcept {
  return detail::add_conditions(s, others...);
}

/// `s`, under more conditions: those that are given, and those of other shapes, mappings and expressions.
template <detail::has_conditions... Others>
[[nodiscard]] constexpr dyn_symbolic with_conditions(const dyn_symbolic& s, const Others&... others) {
  return dimlit::try_with_conditions(s, others...).value();
}

/// `with_conditions`, returning its error in place of raising it.
template <detail::rebuildable T, detail::has_conditions... Others>
  requires(!any_shape<T>)
constexpr result<T> try_with_conditions(const T& value, const Others&... others) noexcept {
  return detail::add_conditions(value, others...);
}

/// The same for a symbolic mapping, an `expr`, or what a `condition` knows.
template <detail::rebuildable T, detail::has_conditions... Others>
  requires(!any_shape<T>)
[[nodiscard]] constexpr T with_conditions(const T& value, const Others&... others) {
  return dimlit::try_with_conditions(value, others...).value();
}

/// Whether the conditions of the inputs are proved to imply those of the output, which then holds for all sizes that
/// they allow. Any of them may be a `condition`.
template <detail::has_conditions Output, detail::has_conditions... Inputs>
[[nodiscard]] constexpr bool follows_from(const Output& output, const Inputs&... inputs) noexcept {
  const detail::stored_shape wanted = detail::stored_of(output);
  const auto assume = [&](detail::workspace& work) {
    (work.conditions.assume(detail::stored_of(inputs)), ...);
    for (const detail::symbol_ref symbol : wanted.symbols()) {
      work.known.declare(symbol.factor(), detail::smaller(symbol.least(), 1));
    }
    (detail::require_own_claim(work, inputs), ...);
  };
  bool follows = detail::with_workspace([&](detail::workspace& work) {
    assume(work);
    bool all = !work.fault;
    for (const detail::symbol_ref symbol : wanted.symbols()) {
      all = all && work.logic.proves(detail::linear_sum{1, symbol.factor(), -detail::smaller(symbol.least(), 1)}.sum());
    }
    return all;
  });
  wanted.for_each_condition([&](detail::claim_ref claim) { follows = follows && detail::is_proved(claim, assume); });
  if constexpr (std::is_same_v<Output, condition>) {
    follows = follows && detail::is_proved(detail::symbolic_access::claim(output), assume);
  }
  return follows;
}

/// Whether a condition is proved to hold for all sizes that its expressions allow. False may mean that no proof was
/// found.
template <std::same_as<condition> Condition>
[[nodiscard]] constexpr bool proves(const Condition& c) noexcept {
  return detail::is_proved(detail::symbolic_access::claim(c),
                           [&](detail::workspace& work) { work.conditions.assume(detail::stored_of(c)); });
}

/// Says what to pass.
template <std::same_as<bool> Wrong>
constexpr auto proves(Wrong /*wrong*/) noexcept {
  return refuse(detail::mistake<detail::explain_bool<Wrong>>);
}

/// Says what to pass.
template <class... Operands>
  requires detail::any_lacks_conditions<Operands...>
constexpr auto follows_from(const Operands&... /*operands*/) noexcept {
  return refuse(detail::wrong_operand<"follows_from", detail::kinds_with_conditions, Operands...>);
}

/// Says what to pass.
template <class S, class... Others>
  requires((!std::is_convertible_v<const S&, dyn_symbolic> && detail::any_lacks_conditions<S>) ||
           detail::any_lacks_conditions<Others...>)
constexpr auto with_conditions(const S& /*s*/, const Others&... /*others*/) noexcept {
  return refuse(detail::wrong_operand<"with_conditions", detail::kinds_with_conditions, S, Others...>);
}

/// Says what to pass.
template <class S, class... Others>
  requires((!std::is_convertible_v<const S&, dyn_symbolic> && detail::any_lacks_conditions<S>) ||
           detail::any_lacks_conditions<Others...>)
constexpr auto try_with_conditions(const S& /*s*/, const Others&... /*others*/) noexcept {
  return refuse(detail::wrong_operand<"with_conditions", detail::kinds_with_conditions, S, Others...>);
}
}  // namespace dimlit
