#pragma once
#include <cstddef>
#include <dimlit/rules/joining.hpp>
#include <dimlit/symbolic/basic_symbolic.hpp>
#include <dimlit/symbolic/dyn_symbolic_mapping.hpp>
#include <utility>

// How each kind of argument reaches a rule that runs on expressions.
namespace dimlit {
/// What `expr_of` gives for a typed shape: an extent that a rule takes as its expression, and that converts to its
/// value.
template <class S, std::size_t Axis>
struct extent_expr {
  using detail_expression_tag = void;

  S shape;

  DIMLIT_DETAIL_INLINE constexpr operator typename S::index_type() const noexcept { return shape.template get<Axis>(); }
};

namespace detail {
/// `assume` gives the workspace the argument's conditions, and `lower` then gives what the rule takes.
/// If the argument `is_fixed`, those two need nothing but its type, and accept a default `stand_in`.
/// `plain` is the argument for a rule that runs on numbers, and `held` what it has of symbols' values.
template <class T>
struct symbolic_argument {
  static constexpr bool is_symbolic = false;
  static constexpr bool is_fixed = argument<T>::is_typed && std::is_empty_v<T>;
  static constexpr bool has_values = true;
  // It cannot ask `kind_of`, which asks this class.
  static constexpr bool has_plain_unknowns =
      (any_shape<T> || states_kind<T> || shape_range<T>) && !any_layout<T> && !std::is_empty_v<T>;
  using type = lowered<T>;
  using stand_in = T;

  static constexpr void assume(workspace& /*work*/, const T& /*value*/) noexcept {}
  static constexpr decltype(auto) lower(workspace& /*work*/, const T& value) noexcept {
    return argument<T>::lower(value);
  }
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is used within the caller's expression
  DIMLIT_DETAIL_INLINE static constexpr const T& plain(const T& value) noexcept { return value; }
  DIMLIT_DETAIL_INLINE static constexpr no_symbols held(const T& /*value*/) noexcept { return {}; }
};

/// The base of the arguments that have expressions but no values.
template <class T, class Lowered>
struct valueless_argument {
  static constexpr bool is_symbolic = true;
  static constexpr bool is_fixed = false;
  static constexpr bool has_values = false;
  static constexpr bool has_plain_unknowns = false;
  using type = Lowered;

  static constexpr no_symbols held(const T& /*value*/) noexcept { return {}; }
};

constexpr void assume_operand(workspace& work, const symbolic_table& table) noexcept {
  work.conditions.assume(table.ref());
  work.is_guarded = work.is_guarded || table.is_guarded;
}

template <>
struct symbolic_argument<dyn_symbolic_mapping> : valueless_argument<dyn_symbolic_mapping, mapping_ref> {
  static constexpr void assume(workspace& work, const dyn_symbolic_mapping& value) noexcept {
    assume_operand(work, access::table(value));
  }

  static constexpr symbolic_mapping_ref lower(workspace& work, const dyn_symbolic_mapping& value) noexcept {
    return {work, access::table(value)};
  }
};

template <>
struct symbolic_argument<dyn_symbolic> : valueless_argument<dyn_symbolic, shape_ref> {
  static constexpr void assume(workspace& work, const dyn_symbolic& value) noexcept {
    assume_operand(work, access::table(value));
  }
  static constexpr shape_ref lower(workspace& /*work*/, const dyn_symbolic& value) noexcept {
    return access::ref(value);
  }
};

template <shape_range Range>
  requires std::is_same_v<std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>, dyn_symbolic>
struct symbolic_argument<Range> : valueless_argument<Range, Range> {
  static constexpr void assume(workspace& work, const Range& shapes) noexcept {
    for (const dyn_symbolic& shape : shapes) assume_operand(work, access::table(shape));
  }
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is used within the caller's expression
  static constexpr const Range& lower(workspace& /*work*/, const Range& shapes) noexcept { return shapes; }
};

[[nodiscard]] constexpr input_number input_of(workspace& work, sum_ref sum) noexcept {
  if (sum.is_constant()) return {sum.constant()};
  const cell place = work.sums.mark();
  return work.sums.keep(place, sum).is_constant() ? input_number{} : input_number{0, static_cast<int>(place)};
}

[[nodiscard]] constexpr input_number input_of(workspace& work, const stored_shape& shape, std::size_t axis) noexcept {
  return shape.cells[axis] == dynamic ? input_of(work, shape.sum(axis)) : input_number{shape.cells[axis]};
}

template <>
struct symbolic_argument<expr> : valueless_argument<expr, input_number> {
  static constexpr void assume(workspace& work, const expr& value) noexcept {
    work.conditions.assume(symbolic_access::stored(value));
  }
  static constexpr input_number lower(workspace& work, const expr& value) noexcept {
    return input_of(work, symbolic_access::stored(value), 0);
  }
};

/// As many numbers as a rule can take, and one more to show that there were too many.
struct input_list {
  input_number at[max_rank + 1];
  std::size_t count;

  [[nodiscard]] constexpr const input_number* data() const noexcept { return at; }
  [[nodiscard]] constexpr std::size_t size() const noexcept { return count; }

  constexpr void print(auto out) const noexcept {
    out << "(";
    for (std::size_t i = 0; i != count; ++i) out << (i == 0 ? "" : ", ") << at[i];
    out << ")";
  }
};

template <expr_range Range>
struct symbolic_argument<Range> : valueless_argument<Range, input_list> {
  static constexpr void assume(workspace& work, const Range& values) noexcept { detail::assume_each(work, values); }
  static constexpr input_list lower(workspace& work, const Range& values) noexcept {
    input_list all{{}, smaller(std::size(values), max_rank + 1)};
    for (std::size_t i = 0; i != all.count; ++i) all.at[i] = input_of(work, detail::nth_sum(work, values, i));
    return all;
  }
};

template <class S>
struct typed_symbolic_argument {
  static constexpr bool is_symbolic = true;
  static constexpr bool is_fixed = true;
  static constexpr bool has_values = true;
  static constexpr bool has_plain_unknowns = false;
  using stand_in = no_symbols;

  static constexpr void assume(workspace& work, unread /*value*/) noexcept {
    work.conditions.assume(S::detail_form::expressions());
  }
};

template <auto Text, class Index>
struct symbolic_argument<basic_symbolic<Text, Index>> : typed_symbolic_argument<basic_symbolic<Text, Index>> {
  using shape_type = basic_symbolic<Text, Index>;
  using type = shape_ref;

  static constexpr shape_ref lower(workspace& /*work*/, unread /*value*/) noexcept {
    return shape_type::detail_form::expressions();
  }
  DIMLIT_DETAIL_INLINE static constexpr auto plain(const shape_type& value) noexcept { return value.plain(); }
  DIMLIT_DETAIL_INLINE static constexpr symbols_of<shape_type> held(const shape_type& value) noexcept {
    return {value};
  }
};

template <class S, std::size_t Axis>
struct argument<extent_expr<S, Axis>> : typed_argument<input_number, typename S::index_type> {};

template <class S, std::size_t Axis>
struct symbolic_argument<extent_expr<S, Axis>> : typed_symbolic_argument<S> {
  using type = input_number;

  static constexpr input_number lower(workspace& work, unread /*value*/) noexcept {
    return input_of(work, S::detail_form::expressions(), Axis);
  }
  DIMLIT_DETAIL_INLINE static constexpr typename S::index_type plain(const extent_expr<S, Axis>& value) noexcept {
    return value;
  }
  DIMLIT_DETAIL_INLINE static constexpr symbols_of<S> held(const extent_expr<S, Axis>& value) noexcept {
    return {value.shape};
  }
};

template <class Value>
struct stand_in_for {};

template <class Value>
  requires symbolic_argument<Value>::is_fixed
struct stand_in_for<Value> {
  struct stand_in {
    typename symbolic_argument<Value>::stand_in value;
  };
};

template <is_named_index Named>
struct symbolic_argument<Named> : stand_in_for<typename Named::named_type> {
  using inner = symbolic_argument<typename Named::named_type>;
  static constexpr bool is_symbolic = inner::is_symbolic;
  static constexpr bool is_fixed = inner::is_fixed;
  static constexpr bool has_values = inner::has_values;
  static constexpr bool has_plain_unknowns = false;
  using type = named_input<Named::name.size()>;

  static constexpr void assume(workspace& work, const auto& named) noexcept { inner::assume(work, named.value); }
  static constexpr type lower(workspace& work, const auto& named) noexcept {
    return {argument<constant<Named::name>>::get(), inner::lower(work, named.value)};
  }
  DIMLIT_DETAIL_INLINE static constexpr auto plain(const Named& named) noexcept {
    return named_index<Named::name, std::remove_cvref_t<decltype(inner::plain(named.value))>>{
        inner::plain(named.value)};
  }
  DIMLIT_DETAIL_INLINE static constexpr auto held(const Named& named) noexcept { return inner::held(named.value); }
};

/// An expression, or a name or a list that holds some.
template <class T>
concept holds_expression = !any_shape<T> && !states_kind<T> && symbolic_argument<T>::is_symbolic;

template <holds_expression T>
inline constexpr kinds kind_of<T> = symbolic_argument<T>::has_values ? kind::typed_expression : kind::dyn_expression;

/// Among a rule's outputs, those of the strides and the origin follow the extents'. This adds the ones that are
/// numbers, and returns how many there are then.
template <std::size_t Capacity>
constexpr std::size_t list_strides(workspace& work, const rule_context<symbolic_number>& context,
                                   const mapping_description<Capacity>& found, sum_ref* outputs) noexcept {
  const shape_ref shape = context.result().ref();
  if (!context.failed() && found.count != shape.rank) {
    work.fault.report(errc::needs_copy, "a symbolic mapping has only one stride for each dimension");
  }
  if (context.failed()) return 0;
  sum_ref* const trailer = outputs + shape.unknowns_among(shape.rank);
  sum_ref all[default_capacity + 1];
  for (std::size_t i = 0, next = 0; i <= shape.rank; ++i) {
    const std::int64_t value = i == shape.rank ? found.origin : found.modes[i].stride;
    all[i] = value == dynamic ? trailer[next++] : work.sums.constant(value);
  }
  for (std::size_t i = 0; i <= shape.rank; ++i) trailer[i] = all[i];
  return shape.rank + 1;
}

template <class Rule, class... Lowered>
[[nodiscard]] constexpr bool apply_to_expressions(workspace& work, symbolic_table& out, std::int64_t largest,
                                                  error& failure, const Lowered&... arguments) {
  // A mapping may output an extent and a stride for each mode.
  sum_ref sums[Rule::keeps_elements ? default_capacity + 2 * symbolic_number::most_modes + 1 : default_capacity];
  rule_context<symbolic_number> context{{work, sums}, Rule::name, out.builder(), {largest}, &failure};
  std::size_t trailing = 0;
  if constexpr (Rule::keeps_elements) {
    if (!work.fault) trailing = list_strides(work, context, Rule::template evaluate<Rule>(context, arguments...), sums);
  } else if (!work.fault) {
    Rule::template evaluate<Rule>(context, arguments...);
  }
  if (context.has_sentence()) return false;
  out.commit(work, context.result(), sums, largest, trailing);
  if (work.fault) failure = say(error{work.fault.code}) << Rule::name << ": " << work.fault;
  return !work.fault;
}

/// Runs a rule on expressions. If the answer is false, `failure` says why.
template <class Rule, class... Arguments, class... Values>
[[nodiscard]] constexpr bool evaluate_on_expressions(symbolic_table& out, std::int64_t largest, error& failure,
                                                     const Values&... values) {
  return with_workspace([&](workspace& work) {
    in_order{(symbolic_argument<Arguments>::assume(work, values), 0)...};
    return apply_to_expressions<Rule, typename symbolic_argument<Arguments>::type...>(
        work, out, largest, failure, symbolic_argument<Arguments>::lower(work, values)...);
  });
}

template <class S, literal Symbol>
[[nodiscard]] constexpr std::size_t place_of_symbol() noexcept {
  std::size_t count = 0;
  std::size_t found = not_found;
  for (const symbol_ref symbol : stored_shape{S::detail_form::expressions()}.symbols()) {
    if (symbol_cells{argument<constant<Symbol>>::get()}.factor() == symbol.factor()) found = count;
    ++count;
  }
  return found;
}

template <class S, literal Symbol>
constexpr error absent_symbol() {
  return say(error{errc::unknown_name}) << "no symbol " << quoted{argument<constant<Symbol>>::get()} << " in "
                                        << dimensions_text{S::detail_form::expressions()};
}
}  // namespace detail

/// An extent of a typed symbolic shape, to give to a rule as a number that stays an expression.
template <detail::axis_literal Axis, detail::typed_symbolic S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto expr_of(const S& s) noexcept {
  if constexpr (constexpr std::size_t axis = detail::axis_in<typename S::layout_type, Axis>;
                axis == detail::not_found) {
    return refuse(detail::mistake<detail::absent_axis<S, Axis>>);
  } else {
    return extent_expr<S, axis>{s};
  }
}

/// The value of one symbol.
template <detail::literal Symbol, detail::typed_symbolic S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto symbol(const S& s) noexcept {
  if constexpr (constexpr std::size_t place = detail::place_of_symbol<S, Symbol>(); place == detail::not_found) {
    return refuse(detail::mistake<detail::absent_symbol<S, Symbol>>);
  } else {
    return detail::symbolic_access::values(s).stored[place];
  }
}

/// A size by name, as an expression.
template <detail::literal Name, detail::expression_like Value>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail::named_index<Name, Value> at(const Value& value) noexcept {
  return {value};
}

/// Says what to pass.
template <detail::axis_literal Axis, detail::other_than<detail::kind::typed_symbolic> Wrong>
constexpr auto expr_of(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"expr_of", detail::kind::typed_symbolic, Wrong>);
}

/// Says what to pass.
template <detail::literal Symbol, detail::other_than<detail::kind::typed_symbolic> Wrong>
constexpr auto symbol(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"symbol", detail::kind::typed_symbolic, Wrong>);
}
}  // namespace dimlit
