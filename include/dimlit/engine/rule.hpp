#pragma once
#include <cstdint>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/engine/plan.hpp>

// A rule is a type with a `name` and one function, `apply(context, arguments...)`, for every kind of number. Its base
// says what it gives, such as `gives_shape`. The base of those bases is here, with all that the door asks of a rule.
namespace dimlit::detail {
/// Which numbers a rule must know to choose the structure of its result.
enum class needs : std::uint8_t { no_number, some_numbers, every_number };

/// By itself, it is the base of a rule that only checks.
struct gives_nothing {
  /// The kinds that the first argument may have, and those that the others may.
  static constexpr kinds takes = kind::shape | kind::expression;
  static constexpr kinds then_takes = takes;

  /// The rule that runs in its place if the first argument is a mapping or a view.
  using on_mappings = void;
  /// The same for a distribution.
  using on_distributions = void;

  static constexpr needs numbers = needs::no_number;
  static constexpr bool runs_on_integers = true;      ///< Otherwise `apply` takes only intervals.
  static constexpr bool runs_on_expressions = false;  ///< Symbolic operands give a symbolic result.
  static constexpr bool keeps_elements = false;       ///< The result is a mapping, which can take over a view's handle.
  static constexpr bool has_handle = false;           ///< The first argument is a view, and so is the result.
  static constexpr bool checks_strides = false;       ///< So it may pass for an empty shape alone.
  static constexpr bool is_checked = true;

  /// What the result holds besides its dimensions.
  struct extra {};

  template <class... Arguments>
  using index_type = widest_index<Arguments...>;

  /// The result's type where the arguments' types give no better one.
  template <class... Arguments>
  using untyped = extra;

  /// Applies the rule, with whatever its kind of result needs before and after.
  template <class Rule>
  DIMLIT_DETAIL_INLINE static constexpr extra evaluate(auto& context, const auto&... arguments) {
    Rule::apply(context, arguments...);
    return {};
  }

  /// Builds a typed result from the outputs of its traced program.
  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr extra make(const std::int64_t* /*outputs*/,
                                                   const auto&... /*arguments*/) noexcept {
    return {};
  }

  /// Builds an `untyped` result from the dimensions and the `extra` that a run on values has found.
  template <class Made>
  DIMLIT_DETAIL_INLINE static constexpr Made from_values(const shape_ref& /*shape*/, const Made& found,
                                                         const auto&... /*arguments*/) noexcept {
    return found;
  }
};

/// The same rule, for a `try_` call that can succeed only on an empty shape.
template <class Rule>
struct if_empty : Rule {
  template <class Self>
  static constexpr auto evaluate(auto& context, const auto&... arguments) {
    context.accepts_only_empty = true;
    return Rule::template evaluate<Rule>(context, arguments...);
  }
};

/// The same rule, with what it would check at run time as a precondition.
template <class Rule>
struct assumed : Rule {
  static constexpr bool is_checked = checks_preconditions;
  using on_mappings = type_if<std::is_void_v<typename Rule::on_mappings>, void, assumed<typename Rule::on_mappings>>;
};
}  // namespace dimlit::detail
