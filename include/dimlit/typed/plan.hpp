#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/engine/evaluate.hpp>
#include <dimlit/typed/arguments.hpp>
#include <dimlit/typed/description.hpp>
#include <utility>

namespace dimlit::detail {
/// Chooses a result's index type: the widest of the operands', or that of a `target`.
template <class Index>
struct index_choice {
  using type = Index;

  template <class Other>
  index_choice operator|(const Other*) const;

  template <class Other, class Layout, bool... Open, std::int64_t... Extents>
    requires(std::is_void_v<Index> ||
             largest_index<std::conditional_t<std::is_void_v<Index>, Other, Index>> < largest_index<Other>)
  index_choice<Other> operator|(const basic_shape<bases::form<Other, Layout, Open...>, Extents...>*) const;

  template <class S>
  index_choice<typename S::index_type> operator|(const target<S>*) const;
};

template <class... Arguments>
using result_index = typename decltype((index_choice<void>{} | ... | static_cast<const Arguments*>(nullptr)))::type;

struct trace : description {
  program steps;
  error failure{errc::invalid_argument};
  bool has_checks;
};

template <class Rule, class... Arguments>
[[nodiscard]] constexpr trace trace_rule() {
  trace traced{};
  name_key keys[max_rank];
  name_word words[max_rank];
  shape_builder out{traced.extents, keys, words, max_rank};
  rule_context<deferred<void, Rule>> context{
      Rule::name, out, traced.failure, {largest_index<result_index<Arguments...>>, false}, &traced.steps};
  applied<Rule>{context, static_cast<const lowered<Arguments>&>(argument<Arguments>::describe(traced.steps))...};
  if (traced.steps.size > program::capacity) {
    context.fail(errc::limit_exceeded) << "too many dimensions and checks for one typed call; the limit is "
                                       << program::capacity;
  }
  if (context.failed()) return traced;
  traced.settle(out);
  for (int i = 0; i < traced.steps.size; ++i) {
    traced.has_checks = traced.has_checks || is_check(traced.steps.nodes[i].what);
  }
  return traced;
}

/// What the compiler learns from running a rule on the types of its arguments: the result's type, and the straight-line
/// program that computes and checks its `?` extents.
template <class Rule, class... Arguments>
struct plan {
  using index_type = result_index<Arguments...>;
  static constexpr trace value = trace_rule<Rule, Arguments...>();
  static constexpr verdict failure() { return value.failure; }

  template <class Result, std::size_t... Node, std::size_t... Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool compute(Result& out, std::index_sequence<Node...> /*nodes*/,
                                                                   std::index_sequence<Axis...> /*axes*/,
                                                                   const Arguments&... arguments) noexcept {
    std::int64_t v[] = {value_of<value.steps.nodes[Node].value>..., 0};
    std::int64_t* inputs = v;
    bool passes = (argument<Arguments>::load(arguments, inputs) && ...);
    // An array and not a fold, which clang limits to 256 terms.
    [[maybe_unused]] const bool in_order[] = {
        true, (passes = passes &&
                        execute<value.steps.nodes[Node].what>(v[Node], v[value_of<value.steps.nodes[Node].operands[0]>],
                                                              v[value_of<value.steps.nodes[Node].operands[1]>],
                                                              v[value_of<value.steps.nodes[Node].operands[2]>],
                                                              v[value_of<value.steps.nodes[Node].operands[3]>]))...};
    const std::int64_t all[] = {
        (value_of<(value.extents[Axis] < 0)> ? v[value_of<(value.extents[Axis] < 0 ? value.steps.outputs[Axis] : 0)>]
                                             : value_of<value.extents[Axis]>)...,
        0};
    out = trusted<Result>(all);
    return passes;
  }
};
}  // namespace dimlit::detail
