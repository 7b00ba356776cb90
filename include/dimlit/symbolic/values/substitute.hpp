#pragma once

#include <cstdint>
#include <dimlit/symbolic/conditions.hpp>
#include <dimlit/symbolic/values/bind.hpp>

namespace dimlit {
namespace detail {
/// Makes `to` what `from` is with `value_of(symbol)` for each symbol that `is_replaced`. The conditions on such a
/// symbol become conditions on its value.
template <rebuildable T>
constexpr void replace_symbols(workspace& work, T& to, const T& from, const auto& is_replaced,
                               const auto& value_of) noexcept {
  const stored_shape known = detail::stored_of(from);
  const auto change = [&](sum_ref sum) {
    const cell start = work.sums.mark();
    return work.sums.keep(start, work.forms.with_symbols(sum, [&](factor_ref symbol) {
      return is_replaced(symbol) ? value_of(symbol) : work.sums.of_factor(symbol);
    }));
  };
  const auto require = [&](claim_ref claim) {
    const cell start = work.sums.mark();
    const claim_ref changed = work.proofs.without_facts([&] { return work.claims.with_sums(claim, change); });
    if (!work.logic.require(changed)) work.conditions.contradiction();
    work.sums.release(start);
  };
  for (const symbol_ref symbol : known.symbols()) {
    if (!is_replaced(symbol.factor())) work.conditions.assume(symbol);
  }
  for (const symbol_ref symbol : known.symbols()) {
    if (!is_replaced(symbol.factor())) continue;
    require({relation::at_least, linear_sum{1, symbol.factor(), -symbol.least()}.sum()});
    if (symbol.most() != unbounded) require({relation::at_least, linear_sum{-1, symbol.factor(), symbol.most()}.sum()});
  }
  for (const sum_ref fact : known.facts()) require({relation::at_least, fact});
  for (const claim_ref choice : known.choices()) require(choice);
  work.known.shows_equalities = work.known.shows_equalities || known.shows_equalities();
  detail::rebuild(work, to, from, change);
}

template <class T>
using rebuilt_type = type_if<typed_symbolic<T>, dyn_symbolic, T>;

template <class T>
concept substitutable = rebuildable<rebuilt_type<T>>;

/// For a sentence. One that has no names needs `none`.
template <rebuildable T>
[[nodiscard]] constexpr shape_ref shown_shape(const T& value, [[maybe_unused]] const name_table<1>& none) noexcept {
  if constexpr (states_kind<T>) {
    return access::table(value).ref();
  } else {
    return without_names(detail::stored_of(value), none);
  }
}
}  // namespace detail

/// `substitute`, returning its error in place of raising it.
template <detail::substitutable T>
constexpr auto try_substitute(const T& x, detail::text_ref symbol, const expr& value) noexcept {
  using type = detail::rebuilt_type<T>;
  const type& from = x;
  const detail::symbol_cells replaced{symbol};
  bool has_it = false;
  for (const detail::symbol_ref next : detail::stored_of(from).symbols())
    has_it = has_it || next.factor() == replaced.factor();
  if (!has_it) return result<type>{from};
  return detail::try_in_workspace<type>("substitute", [&](detail::workspace& work, type& made) {
    work.conditions.assume(detail::stored_of(value));
    const detail::sum_ref sum = detail::symbolic_access::sum_in(work, value);
    // The value's usual bounds may simplify its symbols away, and must then be remembered.
    for (std::size_t i = 0; i != work.known.symbol_count; ++i) {
      detail::bounded_symbol& next = work.known.symbols[i];
      next.is_relied_on = next.least == 1;
    }
    detail::replace_symbols(
        work, made, from, [&](detail::factor_ref next) { return next == replaced.factor(); },
        [&](detail::factor_ref /*symbol*/) { return sum; });
  });
}

/// A symbolic shape, mapping, `expr` or `condition`, with an expression in place of a symbol, if it has that. The
/// conditions on the symbol become conditions on the expression.
template <detail::substitutable T>
[[nodiscard]] constexpr auto substitute(const T& x, detail::text_ref symbol, const expr& value) {
  return dimlit::try_substitute(x, symbol, value).value();
}

/// `bind_some`, returning its error in place of raising it.
template <detail::substitutable T, detail::symbol_values... Values>
constexpr auto try_bind_some(const T& x, const Values&... values) noexcept {
  using type = detail::rebuilt_type<T>;
  const type& from = x;
  const detail::name_table<1> unnamed;
  const result<bindings> given = detail::try_run<detail::given_values_rule<"bind_some">>(
      [&](const auto& visit) { visit(detail::shown_shape(from, unnamed)); },
      static_cast<const detail::values_argument<Values>&>(values)...);
  if (!given) return result<type>{given.error()};
  return detail::try_in_workspace<type>("bind_some", [&](detail::workspace& work, type& made) {
    const auto value_of = [&](detail::factor_ref symbol) {
      return detail::bindings_access::value_or(*given, symbol, -1);
    };
    detail::replace_symbols(
        work, made, from, [&](detail::factor_ref symbol) { return value_of(symbol) >= 0; },
        [&](detail::factor_ref symbol) { return work.sums.constant(value_of(symbol)); });
  });
}

/// `bind` for the symbols that are given values. The others stay, so the result is symbolic.
template <detail::substitutable T, detail::symbol_values... Values>
[[nodiscard]] constexpr auto bind_some(const T& x, const Values&... values) {
  return dimlit::try_bind_some(x, values...).value();
}

/// Says what to pass.
template <detail::other_than<detail::kind::with_symbols> Wrong>
constexpr auto substitute(const Wrong& /*wrong*/, const auto&... /*rest*/) noexcept {
  return refuse(detail::wrong_operand<"substitute", detail::kind::symbolic, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::with_symbols> Wrong>
constexpr auto try_substitute(const Wrong& /*wrong*/, const auto&... /*rest*/) noexcept {
  return refuse(detail::wrong_operand<"substitute", detail::kind::symbolic, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::with_symbols> Wrong>
constexpr auto bind_some(const Wrong& /*wrong*/, const auto&... /*rest*/) noexcept {
  return refuse(detail::wrong_operand<"bind_some", detail::kind::symbolic, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::with_symbols> Wrong>
constexpr auto try_bind_some(const Wrong& /*wrong*/, const auto&... /*rest*/) noexcept {
  return refuse(detail::wrong_operand<"bind_some", detail::kind::symbolic, Wrong>);
}

}  // namespace dimlit
