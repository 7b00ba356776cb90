#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/dyn_mapping.hpp>
#include <dimlit/shapes/gives_shape.hpp>
#include <dimlit/symbolic/dyn_symbolic_mapping.hpp>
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
      values.give(symbol_cells{symbol}.factor(), {value});
    }
    if (in.skip_space() != *closers && in.at != in.size && !in.take(","))
      in.expected("expected ',' or the end but found");
  }
  if (in.fault.cause != nullptr || !take_closers(in, closers)) context.fail(in.fault, text);
}

template <class Number>
constexpr void give_values(rule_context<Number>& /*context*/, valuation<Number>& values,
                           const bindings& given) noexcept {
  bindings_access::for_each(given, [&](factor_ref symbol, std::int64_t value) { values.give(symbol, {value}); });
}

template <class Number, std::size_t Size>
constexpr void give_values(rule_context<Number>& /*context*/, valuation<Number>& values,
                           const named_input<Size>& given) noexcept {
  values.give(symbol_cells{given.name}.factor(), given.value);
}

inline constexpr items<sum_ref> no_trailer{};

/// For what has conditions but no names.
[[nodiscard]] constexpr shape_ref without_names(const stored_shape& stored, const name_table<1>& none) noexcept {
  return {stored.cells, none.keys.at, none.words.at, stored.rank};
}

/// Gives the symbols of a shape and its trailer their values, and checks its conditions.
template <class Number>
constexpr void take_values(rule_context<Number>& context, valuation<Number>& values, const shape_ref& shape,
                           const items<sum_ref>& trailer, const auto&... given) noexcept {
  values.expect(shape);
  (give_values(context, values, given), ...);
  values.fill_pinned(shape);
  values.fill_unused(shape, trailer);
  values.require_values(shape, dimensions_text{shape});
  values.check(shape);
}

struct bind_rule : gives_shape {
  static constexpr const char* name = "bind";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const auto&... given) noexcept {
    valuation<Number> values{context};
    take_values(context, values, shape, no_trailer, given...);
    values.append_extents(shape);
  }
};

struct bind_expression_rule : gives_nothing {
  static constexpr const char* name = "bind";
  static constexpr bool runs_on_integers = false;

  using extra = std::int64_t;
  template <class... Arguments>
  using untyped = extra;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const stored_shape& stored,
                                  const auto&... given) noexcept {
    const name_table<1> unnamed;
    valuation<Number> values{context};
    take_values(context, values, without_names(stored, unnamed), no_trailer, given...);
    return context.failed() ? 0 : values.extent(stored, 0).value();
  }
};

/// The strides go through the checks of any `dyn_mapping`.
struct bind_mapping_rule : gives_dimensions_and_modes<max_modes> {
  static constexpr const char* name = "bind";

  template <class... Arguments>
  using untyped = dyn_mapping;

  template <class Rule, class Number>
  static constexpr extra_of<Rule, Number> evaluate(rule_context<Number>& context, const symbolic_table& table,
                                                   const auto&... given) noexcept {
    const shape_ref shape = table.ref();
    const items<sum_ref> trailer = table.store.trailer(shape.rank);
    valuation<Number> values{context};
    take_values(context, values, shape, trailer, given...);
    values.append_extents(shape);
    context.check_size();
    mode_list<Number> out{context};
    for (std::size_t axis = 0; axis != shape.rank && !context.failed(); ++axis) {
      out.push_plain(context.result().extents[axis], values.evaluate(trailer[axis]));
    }
    if (!context.failed()) out.origin = values.evaluate(trailer[shape.rank]);
    check_offsets(context, context.result().ref(), out);
    return describe_modes(out, context.result().extents);
  }
};

/// What a program has given for the symbols of some shapes. Of a shape that comes with its names, it checks the
/// conditions that these decide.
template <call_name Name>
struct given_values_rule : gives_nothing, call_named<Name> {
  static constexpr bool runs_on_integers = false;
  using extra = bindings;

  template <class... Arguments>
  using untyped = extra;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const auto& for_each_shape,
                                  const auto&... given) noexcept {
    valuation<Number> values{context};
    for_each_shape([&](const stored_shape& shape) { values.expect(shape); });
    (give_values(context, values, given), ...);
    for_each_shape([&]<class Shape>(const Shape& shape) {
      if constexpr (std::is_same_v<Shape, shape_ref>) values.check(shape);
    });
    return context.failed() ? bindings{} : bindings_access::from(values);
  }
};

template <class T>
concept bindable = any_symbolic<T> || std::is_same_v<T, expr> || std::is_same_v<T, dyn_symbolic_mapping>;

template <class Call>
constexpr error explain_bare_values() {
  return say<Call>(error{errc::missing_name})
         << Call::name << ": symbols have no order, so each value needs its name, as in at<\"batch\">(2)";
}

template <class T>
concept symbol_values = text_like<T> || is_named_index<T> || std::is_same_v<T, bindings>;

template <symbol_values T>
using values_argument = type_if<text_like<T>, text_ref, T>;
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

/// The `dyn_mapping` that a symbolic one is for these values.
template <std::same_as<dyn_symbolic_mapping> Mapping, detail::symbol_values... Values>
[[nodiscard]] constexpr dyn_mapping bind(const Mapping& m, const Values&... values) {
  return detail::run<detail::bind_mapping_rule>({}, detail::access::table(m),
                                                static_cast<const detail::values_argument<Values>&>(values)...);
}

/// `bind`, returning its error in place of raising it.
template <std::same_as<dyn_symbolic_mapping> Mapping, detail::symbol_values... Values>
constexpr result<dyn_mapping> try_bind(const Mapping& m, const Values&... values) {
  return detail::try_run<detail::bind_mapping_rule>(detail::access::table(m),
                                                    static_cast<const detail::values_argument<Values>&>(values)...);
}

/// The value of one expression, which may be negative.
template <std::same_as<expr> Expression, detail::symbol_values... Values>
[[nodiscard]] constexpr std::int64_t bind(const Expression& e, const Values&... values) {
  return detail::run<detail::bind_expression_rule>({}, detail::symbolic_access::stored(e),
                                                   static_cast<const detail::values_argument<Values>&>(values)...);
}

/// `bind`, returning its error in place of raising it.
template <std::same_as<expr> Expression, detail::symbol_values... Values>
constexpr result<std::int64_t> try_bind(const Expression& e, const Values&... values) {
  return detail::try_run<detail::bind_expression_rule>(detail::symbolic_access::stored(e),
                                                       static_cast<const detail::values_argument<Values>&>(values)...);
}

/// Says what to pass.
template <detail::other_than<detail::kind::with_symbols> Wrong>
constexpr auto bind(const Wrong& /*wrong*/, const auto&... /*values*/) noexcept {
  return refuse(detail::wrong_operand<"bind", detail::kind::symbolic, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::with_symbols> Wrong>
constexpr auto try_bind(const Wrong& /*wrong*/, const auto&... /*values*/) noexcept {
  return refuse(detail::wrong_operand<"bind", detail::kind::symbolic, Wrong>);
}

/// Says that values need names.
template <detail::bindable Unbound, class... Values>
  requires(detail::integer_like<Values> || ...)
constexpr auto bind(const Unbound& /*unbound*/, const Values&... /*values*/) noexcept {
  return refuse(detail::mistake<detail::explain_bare_values<detail::deferred<detail::bind_rule, Unbound>>>);
}

/// Says that values need names.
template <detail::bindable Unbound, class... Values>
  requires(detail::integer_like<Values> || ...)
constexpr auto try_bind(const Unbound& /*unbound*/, const Values&... /*values*/) noexcept {
  return refuse(detail::mistake<detail::explain_bare_values<detail::deferred<detail::bind_rule, Unbound>>>);
}
}  // namespace dimlit
