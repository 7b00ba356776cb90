#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/symbolic/dyn_symbolic.hpp>
#include <dimlit/symbolic/values/bindings.hpp>
#include <dimlit/symbolic/values/valuation.hpp>

namespace dimlit {
namespace detail {
/// Text such as `batch=2, seq=77`, or a dictionary as Python prints it.
template <class Number>
constexpr void give_values(rule_context<Number>& context, valuation<Number>& values, text_ref text) noexcept {
  scanner in{text.data, text.size};
  in.skip_space();
  const char* const closers = in.take("{") ? "}" : in.take("(") ? ")" : "";
  while (in.fault.cause == nullptr && in.skip_space() != *closers && in.at != in.size) {
    const bool is_quoted = in.take_quote();
    if (!starts_name(in.peek())) in.expected("expected a symbol but found");
    const text_ref symbol = take_symbol(in);
    if (is_quoted && !in.take_quote()) in.expected("expected the closing quote but found");
    in.skip_space();
    if (!in.take("=") && !in.take(":")) in.expected("expected '=' but found");
    if (!is_digit(in.skip_space())) in.expected("expected a size but found");
    if (std::int64_t value = 0; in.fault.cause == nullptr && in.take_number(value)) {
      values.give(symbol_cells{symbol}.at, {value});
    }
    if (in.skip_space() != *closers && in.at != in.size && !in.take(","))
      in.expected("expected ',' or the end but found");
  }
  if (in.fault.cause != nullptr || !take_closers(in, closers)) context.fail(in.fault, text);
}

template <class Number>
constexpr void give_values(rule_context<Number>& /*context*/, valuation<Number>& values,
                           const bindings& given) noexcept {
  bindings_access::for_each(given, [&](const cell* symbol, std::int64_t value) { values.give(symbol, {value}); });
}

template <class Number, std::size_t Size>
constexpr void give_values(rule_context<Number>& /*context*/, valuation<Number>& values,
                           const named_input<Size>& given) noexcept {
  values.give(symbol_cells{given.name}.at, given.value);
}

/// Gives a shape's symbols their values, and checks its conditions.
template <class Number>
constexpr void take_values(rule_context<Number>& context, valuation<Number>& values, const shape_ref& shape,
                           const auto&... given) noexcept {
  values.expect(shape);
  (give_values(context, values, given), ...);
  values.require_values(shape);
  values.check(shape);
}

struct bind_rule : gives_shape {
  static constexpr const char* name = "bind";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const auto&... given) noexcept {
    valuation<Number> values{context};
    take_values(context, values, shape, given...);
    values.append_extents(shape);
  }
};

template <class T>
concept symbol_values = text_like<T> || is_named_index<T> || std::is_same_v<T, bindings>;

template <symbol_values T>
using values_argument = std::conditional_t<text_like<T>, text_ref, T>;
}  // namespace detail

/// The `dyn_shape` that a symbolic shape is for these values: text such as `batch=2, seq=77`, `at<"seq">(77)`, or what
/// `solve` gave. It checks the conditions, and ignores symbols that it does not need.
template <detail::any_symbolic S, detail::symbol_values... Values>
[[nodiscard]] constexpr dyn_shape bind(const S& s, const Values&... values) {
  return detail::run<detail::bind_rule>({}, detail::expressions_of(s),
                                        static_cast<const detail::values_argument<Values>&>(values)...);
}

/// `bind`, returning its error in place of raising it.
template <detail::any_symbolic S, detail::symbol_values... Values>
constexpr result<dyn_shape> try_bind(const S& s, const Values&... values) {
  return detail::try_run<detail::bind_rule>(detail::expressions_of(s),
                                            static_cast<const detail::values_argument<Values>&>(values)...);
}

/// `bind`, returning its error in place of raising it.
template <std::same_as<expr> Expression, detail::symbol_values... Values>
constexpr result<std::int64_t> try_bind(const Expression& e, const Values&... values) {
  const detail::stored_shape stored = detail::symbolic_access::stored(e);
  const detail::name_table<1> unnamed;
  const detail::shape_ref shape{stored.cells, unnamed.keys.at, unnamed.words.at, 1};
  error failure{detail::no_error};
  detail::rule_context<detail::interval> context{
      detail::interval::arithmetic{{}}, detail::bind_rule::name, {}, {}, &failure};
  detail::valuation<detail::interval> known{context};
  detail::take_values(context, known, shape, detail::argument<detail::values_argument<Values>>::lower(values)...);
  const std::int64_t value = context.failed() ? 0 : known.extent(stored, 0).value();
  return context.failed() ? result<std::int64_t>{failure} : result<std::int64_t>{value};
}

/// The value of one expression, which may be negative.
template <std::same_as<expr> Expression, detail::symbol_values... Values>
[[nodiscard]] constexpr std::int64_t bind(const Expression& e, const Values&... values) {
  return dimlit::try_bind(e, values...).value();
}
}  // namespace dimlit
