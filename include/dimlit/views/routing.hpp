#pragma once
#include <cstdint>
#include <dimlit/engine/run.hpp>

// Where a call goes if it gives a view to a function of shapes, a shape to a function of views, or run-time text to a
// view.
namespace dimlit::detail {
/// The rule for views that goes with a rule for shapes, if one does.
template <class Rule>
struct on_view {};

template <class Rule>
concept makes_view = Rule::makes_view;
template <class Rule>
concept takes_views = Rule::takes_views || Rule::chooses_call;

enum class wrong_operand : std::uint8_t { shape, view, run_time_text };

template <class Rule, wrong_operand Kind>
constexpr error explain_operand() {
  const char* const causes[] = {
      "this takes a view, but got a shape", "this takes shapes, but got a view; pass its shape()",
      "with these arguments the result is a dyn_view; include <dimlit/dyn_view.hpp>, or make them template arguments"};
  return say<Rule>(error{errc::invalid_argument}) << Rule::name << ": " << causes[static_cast<int>(Kind)];
}

template <class Rule, wrong_operand Kind>
struct wrong_operand_call : refusal<explain_operand<Rule, Kind>> {
  static constexpr placeholder run(const auto&... /*arguments*/) noexcept { return {}; }
  static constexpr result<void> try_run(const auto&... /*arguments*/) { return explain_operand<Rule, Kind>(); }
};

/// <dimlit/dyn_view.hpp> specialises it.
template <class Rule, class View, class... Rest>
struct dyn_view_call : wrong_operand_call<Rule, wrong_operand::run_time_text> {};

template <class Rule, class First, class... Rest>
constexpr auto* route() noexcept {
  if constexpr (makes_view<Rule> && view_like<First>) {
    return static_cast<dyn_view_call<Rule, First, Rest...>*>(nullptr);
  } else if constexpr (makes_view<Rule>) {
    return static_cast<wrong_operand_call<Rule, wrong_operand::shape>*>(nullptr);
  } else if constexpr (view_like<First> && makes_view<on_view<Rule>>) {
    return static_cast<call<on_view<Rule>, First, Rest...>*>(nullptr);
  } else {
    return static_cast<wrong_operand_call<Rule, wrong_operand::view>*>(nullptr);
  }
}

template <class Rule, class First, class... Rest>
concept needs_routing =
    ((makes_view<Rule> && !(view_like<First> && all_of({argument<First>::is_typed, argument<Rest>::is_typed...}))) ||
     (!makes_view<Rule> && !takes_views<Rule> && !all_of({!view_like<First>, !view_like<Rest>...}))) &&
    all_of({!is_placeholder<First>, !is_placeholder<Rest>...});

template <class Rule, class First, class... Rest>
  requires needs_routing<Rule, First, Rest...>
struct chosen_call<Rule, First, Rest...> {
  using type = std::remove_pointer_t<decltype(route<Rule, First, Rest...>())>;
};
}  // namespace dimlit::detail
