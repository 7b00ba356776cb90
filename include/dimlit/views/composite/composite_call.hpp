#pragma once
#include <cstddef>
#include <dimlit/views/composite/composite_view.hpp>
#include <utility>

// A view call on a composite view runs the rule on each of its mappings.
namespace dimlit::detail {
/// The rule merges no dimensions, so if they are plain, only the shape decides whether it passes.
template <class Rule, class Mapping>
concept passes_by_shape = Rule::only_cuts && mapping_access<Mapping>::is_strided;

/// The rule for an edge, whose strides would tell a reader nothing.
template <class Rule>
struct on_edge : Rule {
  template <class Self, class Number>
  static constexpr auto evaluate(rule_context<Number>& context, const mapping_ref& edge, const auto&... rest) {
    const auto found = Rule::template evaluate<Rule>(context, edge, rest...);
    if constexpr (Number::arithmetic::words_failures) {
      if (context.withdraws(errc::needs_copy)) {
        context.fail(errc::needs_copy) << "this would merge a masked dimension of "
                                       << static_cast<const shape_ref&>(edge) << " with another";
      }
    }
    return found;
  }
};

/// A part of an index has no stride that could continue another's, so it merges into nests.
template <class Rule>
struct on_coordinate {
  using type = Rule;
};

template <class Rule>
  requires requires { typename Rule::nesting; }
struct on_coordinate<Rule> {
  using type = typename Rule::nesting;
};

/// The first mapping's call makes the checks of the shape for them all.
template <class Rule, class T, bool IsFirst, bool IsEdge, class Mapping>
constexpr auto choose_part_rule() noexcept {
  if constexpr (!IsFirst && passes_by_shape<Rule, Mapping>) {
    return std::type_identity<assumed<Rule>>{};
  } else if constexpr (IsEdge) {
    return std::type_identity<on_edge<Rule>>{};
  } else if constexpr (gives_indices<T>) {
    return on_coordinate<Rule>{};
  } else if constexpr (elements<T>::alignment != 0 && !has_promises<Mapping>) {
    return std::type_identity<with_promises<Rule>>{};
  } else {
    return std::type_identity<Rule>{};
  }
}

/// The first of some calls that the types prove wrong, as a base that reports it.
template <class... Calls>
struct first_refused {
  static constexpr bool has_any = false;
};

template <class Call>
concept is_refused = requires { typename Call::refused_type; };

template <class Call, class... Rest>
struct first_refused<Call, Rest...> : first_refused<Rest...> {};

template <is_refused Call, class... Rest>
struct first_refused<Call, Rest...> {
  static constexpr bool has_any = true;
  using refused_type = typename Call::refused_type;
};

template <class Places, class... Calls>
struct call_on_each;

template <std::size_t... Place, class... Calls>
struct call_on_each<std::index_sequence<Place...>, Calls...> : first_refused<Calls...> {
  template <class T, std::size_t Places, class... Mappings>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto run(
      [[maybe_unused]] const composite_view<T, Places, Mappings...>& whole, [[maybe_unused]] const auto&... rest) {
    if constexpr (call_on_each::has_any) {
      return placeholder{};
    } else {
      // Braces run the first call first, and it makes the checks.
      return composite_view<T, Places, decltype(Calls::run(nth_mapping<Place>(whole.detail_mappings), rest...))...>{
          valid_tag{}, whole.data(), Calls::run(nth_mapping<Place>(whole.detail_mappings), rest...)...};
    }
  }

  template <class T, std::size_t Places, class... Mappings>
  static constexpr auto try_run(const composite_view<T, Places, Mappings...>& whole, const auto&... rest) {
    return join<T, Places>(whole.data(), Calls::try_run(nth_mapping<Place>(whole.detail_mappings), rest...)...);
  }

 private:
  template <class T, std::size_t Places, class... Mappings>
  static constexpr result<composite_view<T, Places, Mappings...>> join(const auto& data,
                                                                       const result<Mappings>&... parts) {
    for (const error* const failure : {(parts ? nullptr : &parts.error())...}) {
      if (!DIMLIT_DETAIL_IS_NULL(failure)) return *failure;
    }
    return detail::make_composite<T, Places>(data, *parts...);
  }
};

template <class Rule, class T, std::size_t Places, class Indices, class Mappings, class... Rest>
struct part_calls;

template <class Rule, class T, std::size_t Places, std::size_t... Place, class... Mappings, class... Rest>
struct part_calls<Rule, T, Places, std::index_sequence<Place...>, void(Mappings...), Rest...> {
  template <std::size_t Nth, class Mapping>
  using nth =
      call<typename decltype(choose_part_rule<Rule, T, Nth == 0, Nth >= Places, Mapping>())::type, Mapping, Rest...>;

  using type = call_on_each<std::index_sequence<Place...>, nth<Place, Mappings>...>;
};

template <class Rule, class T, std::size_t Places, class... Mappings, class... Rest>
struct composite_call<Rule, composite_view<T, Places, Mappings...>, Rest...>
    : part_calls<Rule, T, Places, std::index_sequence_for<Mappings...>, void(Mappings...), Rest...>::type {};
}  // namespace dimlit::detail
