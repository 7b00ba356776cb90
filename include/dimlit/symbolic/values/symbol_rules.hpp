#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/basic_mapping.hpp>
#include <dimlit/symbolic/values/bind.hpp>
#include <dimlit/symbolic/values/solve.hpp>

namespace dimlit {
template <auto Text, class Index>
class basic_symbolic;
}

// What typed symbolic shapes do at run time. Each is a rule on the values of their symbols, so the engine traces it and
// only the checks that the types do not decide remain.
namespace dimlit::detail {
/// The symbols of a typed shape, as a rule gets them.
struct held_symbols {
  shape_ref shape;
  std::size_t count = 0;
  std::int64_t values[max_symbols]{};
  int first_node = no_node;
};

/// Stands for an operand that has no symbols.
struct no_symbols {};

template <class S>
struct symbols_of {
  S shape;
};

template <>
struct argument<no_symbols> : fixed_argument<argument<no_symbols>, held_symbols> {
  static constexpr held_symbols get() noexcept { return {}; }
};

/// Makes each symbol an input. One that is a whole extent has no more room than that extent.
constexpr held_symbols trace_symbols(program& steps, const shape_ref& shape, std::int64_t largest) noexcept {
  held_symbols held{shape, 0, {}, steps.size};
  const stored_shape stored = shape;
  for (const symbol_ref symbol : stored.symbols()) {
    std::int64_t room = largest;
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      if (stored.cells[axis] == dynamic && stored.sum(axis) == linear_sum{1, symbol.factor(), 0}.sum()) {
        room = largest / shape.known_product();
      }
    }
    steps.add_input(symbol.least(), larger(smaller(symbol.most(), room), symbol.least()));
    ++held.count;
  }
  return held;
}

template <class S>
struct argument<symbols_of<S>> : typed_argument<held_symbols, typename S::index_type> {
  using form = typename S::detail_form;

  static constexpr held_symbols lower(const symbols_of<S>& given) noexcept {
    held_symbols held{form::expressions(), form::symbol_count};
    std::int64_t* values = held.values;
    load(given, values);
    return held;
  }

  static constexpr held_symbols trace_inputs(program& steps) noexcept {
    return trace_symbols(steps, form::expressions(), largest_index<typename S::index_type>);
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const symbols_of<S>& given, std::int64_t*& inputs) noexcept {
    form::integers::load(symbolic_access::values(given.shape), inputs);
  }
};

/// Takes the values that operands hold. Those that share a symbol must agree.
template <class Number>
constexpr void take_held(rule_context<Number>& context, valuation<Number>& values,
                         std::initializer_list<const held_symbols*> operands) noexcept {
  const held_symbols* holder[max_symbols]{};
  for (const held_symbols* const operand : operands) {
    if (operand->count == 0) continue;
    values.expect(operand->shape);
    if (context.failed()) return;
    int slot = 0;
    for (const symbol_ref symbol : stored_shape{operand->shape}.symbols()) {
      const int node = operand->first_node == no_node ? no_node : operand->first_node + slot;
      const Number value = context.input(operand->values[slot++], node);
      const std::size_t place = values.find(symbol.factor());
      if (auto& held = values[place]; !held.has_value) {
        held = {symbol.factor(), value, true};
        holder[place] = operand;
      } else if (!context.equal(held.value, value)) {
        context.fail(errc::extent_mismatch)
            << symbol_text{symbol.factor()} << " is " << held.value << " in " << dimensions_text{holder[place]->shape}
            << " but " << value << " in " << dimensions_text{operand->shape};
      }
    }
  }
}

/// Makes the values of a shape's symbols the last outputs of the program.
template <class Number>
constexpr void output_symbols(rule_context<Number>& context, valuation<Number>& values,
                              const stored_shape& shape) noexcept {
  for (const symbol_ref symbol : shape.symbols()) {
    if (context.failed()) continue;
    static_cast<void>(context.output(context.at_run_time(values[values.find(symbol.factor())].value, 0, INT64_MAX)));
  }
}

/// Checks that the extents and their product fit, and then outputs the symbols.
template <class Number>
constexpr void output_valid(rule_context<Number>& context, valuation<Number>& values, const shape_ref& shape) noexcept {
  values.append_extents(shape);
  context.check_size();
  output_symbols(context, values, shape);
}

/// The type is spelled anew, because nvcc names a kernel's parameter by the alias that it came from.
template <auto Text, class Index>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_symbolic<Text, Index> from_symbols(
    basic_symbolic<Text, Index>* /*type*/, const std::int64_t* values) noexcept {
  return symbolic_access::make<basic_symbolic<Text, Index>>(valid_tag{}, values);
}

/// The base of a rule that gives the typed symbolic shape `S`.
template <class S>
struct gives_symbolic : gives_nothing {
  template <class... Arguments>
  using index_type = typename S::index_type;
  template <class... Arguments>
  using untyped = S;

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto&... /*arguments*/) noexcept {
    constexpr int count = Plan::value.code.outputs;
    return from_symbols(static_cast<S*>(nullptr), outputs + (count - static_cast<int>(S::detail_form::symbol_count)));
  }
};

/// Checks the symbols' values that were passed to `symbolic`'s constructor.
template <class S>
struct from_values_rule : gives_symbolic<S> {
  static constexpr const char* name = "symbolic";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const auto&... given) noexcept {
    const shape_ref shape = S::detail_form::expressions();
    valuation<Number> values{context};
    take_values(context, values, shape, no_trailer, given...);
    output_valid(context, values, shape);
  }
};

/// Finds the symbols of `S` from a plain shape.
template <class S>
struct from_shape_rule : gives_symbolic<S> {
  static constexpr const char* name = "cast";
  static constexpr bool runs_on_integers = false;

  /// The symbols' values, where the run knows them.
  using extra = plain_array<std::int64_t, S::detail_form::symbol_count + 1>;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const shape_ref& concrete) noexcept {
    const shape_ref shape = S::detail_form::expressions();
    valuation<Number> values{context};
    solver<Number>{context, values}.solve([&](const auto& visit) { visit(shape, concrete); });
    values.require_values(shape, dimensions_text{shape});
    extra found{};
    if (context.failed()) return found;
    context.append(concrete, 0, concrete.rank);
    context.check_size();
    output_symbols(context, values, shape);
    for (std::size_t i = 0; i != values.size(); ++i) found.at[i] = values[i].value.value();
    return found;
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& /*checked*/, const extra& found, const auto& /*shape*/) noexcept {
    return from_symbols(static_cast<Made*>(nullptr), found.at);
  }
};

/// The extents of a shape that is known to be valid.
template <class Plain>
struct extents_rule : gives_nothing {
  static constexpr const char* name = "symbolic";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const held_symbols& held) noexcept {
    valuation<Number> values{context};
    take_held(context, values, {&held});
    for (std::size_t axis = 0; axis != held.shape.rank; ++axis) {
      if (held.shape.extents[axis] != dynamic) continue;
      static_cast<void>(context.output(context.at_run_time(values.extent(held.shape, axis), 0, INT64_MAX)));
    }
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto& /*held*/) noexcept {
    return shape_maker::from_dynamic(static_cast<Plain*>(nullptr),
                                     stored_integers<typename Plain::index_type, Plain::rank_dynamic()>::take(outputs));
  }
};
}  // namespace dimlit::detail
