#pragma once

#include <dimlit/symbolic/values/bind.hpp>

namespace dimlit {
namespace detail {
struct holds_rule : gives_nothing {
  static constexpr const char* name = "holds";
  using extra = bool;

  template <class... Arguments>
  using untyped = extra;

  /// A claim may have been simplified by what is known, so it says yes only to values that agree with that.
  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const condition& asked,
                                  const auto&... given) noexcept {
    const stored_shape known = symbolic_access::stored(asked);
    const claim_ref claim = symbolic_access::claim(asked);
    valuation<Number> values{context};
    values.expect(known);
    (give_values(context, values, given), ...);
    values.fill_pinned(known);
    values.fill_unused(known, claim);
    values.require_values(known, condition_text{claim});
    const bool are_sizes = values.are_sizes();
    if (context.failed() || (are_sizes && values.truth_of(claim).is(0))) return false;
    const name_table<1> unnamed;
    values.check(without_names(known, unnamed));
    return true;
  }
};
}  // namespace detail

/// Whether a condition is true for these values, which are given as to `bind`.
template <std::same_as<condition> Condition, detail::symbol_values... Values>
[[nodiscard]] constexpr bool holds(const Condition& c, const Values&... values) {
  return detail::run<detail::holds_rule>({}, c, static_cast<const detail::values_argument<Values>&>(values)...);
}

/// `holds`, returning its error in place of raising it.
template <std::same_as<condition> Condition, detail::symbol_values... Values>
constexpr result<bool> try_holds(const Condition& c, const Values&... values) {
  return detail::try_run<detail::holds_rule>(c, static_cast<const detail::values_argument<Values>&>(values)...);
}
}  // namespace dimlit
