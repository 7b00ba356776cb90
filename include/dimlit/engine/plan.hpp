#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/description.hpp>
#include <dimlit/engine/arguments.hpp>
#include <dimlit/engine/evaluate.hpp>
#include <utility>

namespace dimlit::detail {
/// Folds to the widest index type, the first of equals.
template <class Index>
struct widest {
  using type = Index;

  widest operator|(widest<void> /*none*/) const;

  template <integer Other>
  std::conditional_t<(largest_index<std::conditional_t<integer<Index>, Index, Other>> < largest_index<Other>) ||
                         !integer<Index>,
                     widest<Other>, widest> operator|(widest<Other> /*next*/) const;
};

template <class... Arguments>
using widest_index =
    typename decltype((widest<void>{} | ... | widest<typename argument<Arguments>::index_type>{}))::type;

template <class Index>
inline constexpr result_limits limits_of{largest_index<Index>, std::is_signed_v<Index>, false};

/// What the compiler learns from running a rule on the types of its arguments.
template <class Extra>
struct trace : description {
  Extra extra;
  program steps;
  error failure{no_error};
};

/// A constructor, because only a braced list evaluates arguments in order, and each declares the next inputs.
template <class Rule>
struct traced_evaluation {
  template <class Number, class... Arguments>
  constexpr traced_evaluation(rule_context<Number>& context, typename Rule::extra& extra,
                              const Arguments&... arguments) {
    extra = Rule::template evaluate<Rule>(context, arguments...);
  }
};

template <class Rule, class Index, class... Arguments>
[[nodiscard]] constexpr trace<typename Rule::extra> trace_rule(int failing_check = -1) {
  using term_type = deferred<term, Rule>;
  trace<typename Rule::extra> traced{};
  name_buffer names;
  rule_context<term_type> context{typename term_type::arithmetic{{&traced.steps, failing_check}}, Rule::name,
                                  names.builder(traced.extents), limits_of<Index>, &traced.failure};
  traced_evaluation<Rule>{context, traced.extra,
                          static_cast<const lowered<Arguments>&>(argument<Arguments>::describe(traced.steps))...};
  if (traced.steps.size > program::capacity) {
    context.fail(errc::limit_exceeded) << "too many dimensions and checks for one typed call; the limit is "
                                       << program::capacity;
  }
  if (!context.failed()) traced.take(context.result());
  return traced;
}

/// The code of a program. Calls that differ only in their constants share it.
template <step... Steps>
struct straight_line {
  /// Counts the checks that pass.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool run([[maybe_unused]] std::int64_t* slot,
                                                               [[maybe_unused]] int& passed) noexcept {
    bool passes = true;
    // An array and not a fold, which clang limits to 256 terms.
    [[maybe_unused]] const bool in_order[] = {
        true,
        (passes = passes &&
                  execute<Steps.what>(slot[value_of<Steps.result>], slot[value_of<Steps.a>], slot[value_of<Steps.b>],
                                      slot[value_of<Steps.c>], slot[value_of<Steps.d>]) &&
                  (!value_of<is_check(Steps.what)> || ++passed != 0))...};
    return passes;
  }
};

/// A call whose arguments are all typed: the description of its result, and the program that computes the rest.
template <class Rule, class... Arguments>
struct plan {
  using index_type = typename Rule::template index_type<Arguments...>;
  static constexpr trace<typename Rule::extra> value = trace_rule<Rule, index_type, Arguments...>();
  static constexpr error failure() { return value.failure; }
};

template <class Plan>
inline constexpr pruned_program program_of = prune<Plan>(Plan::value.steps);
}  // namespace dimlit::detail
