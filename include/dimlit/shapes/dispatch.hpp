#pragma once
#include <cstddef>
#include <dimlit/dimensions/compare.hpp>
#include <dimlit/shapes/cast.hpp>
#include <dimlit/shapes/literals.hpp>

namespace dimlit {
namespace detail {
/// False if the types prove that no value of `S` fits.
template <class S, class Pattern>
[[nodiscard]] constexpr bool may_fit() noexcept {
  if constexpr (typed<S>) {
    return compatible_refs(access::pattern<S>(), access::pattern<Pattern>());
  } else {
    return true;
  }
}

template <class... Patterns>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_no_match(const auto& shape) noexcept {
  error failure{errc::no_match};
  const sentence out = sentence{&failure} << "dispatch: " << shape << " fits none of ";
  std::size_t index = 0;
  ((out << (index++ == 0 ? "" : ", ") << access::pattern<Patterns>()), ...);
  return failure;
}

template <class S, class... Patterns>
constexpr error no_match() {
  return explain_no_match<Patterns...>(access::pattern<S>());
}

/// How a dispatch fails; see errors/failure.hpp.
template <class S, class... Patterns>
struct dispatch_failure {
  static constexpr int checks = 1;
  static constexpr error explain(const S& shape) noexcept { return explain_no_match<Patterns...>(access::ref(shape)); }

  static constexpr error explain_types(int /*check*/) noexcept {
    if constexpr (typed<S>) {
      return no_match<S, Patterns...>();
    } else {
      return explain_no_match<Patterns...>("the shape");
    }
  }
};

/// One of the patterns is known to fit.
template <class Pattern, class... Rest, class S, class Function>
constexpr decltype(auto) call_first_fit(const S& shape, Function& function) {
  if constexpr (!may_fit<S, Pattern>()) {
    return detail::call_first_fit<Rest...>(shape, function);
  } else if constexpr (!(may_fit<S, Rest>() || ...)) {
    return function(make_unchecked<Pattern>(shape.extents().data()));
  } else {
    return can_cast<Pattern>(shape) ? function(make_unchecked<Pattern>(shape.extents().data()))
                                    : detail::call_first_fit<Rest...>(shape, function);
  }
}

template <literal Text>
using pattern_type = shape_or_refusal<Text, std::int64_t>;

template <literal Text>
inline constexpr bool is_pattern = parsed_literal<Text, grammar::shape>::value.is_valid;
}  // namespace detail

/// Calls `function` with the shape cast to the first pattern that it fits, and returns what that returns.
template <detail::literal... Patterns, any_shape S, class Function>
  requires(sizeof...(Patterns) != 0)
constexpr decltype(auto) dispatch(const S& s, [[maybe_unused]] Function&& function) {
  if constexpr (detail::is_placeholder<S> || !(detail::is_pattern<Patterns> && ...)) {
    (static_cast<void>(sizeof(checked_type(static_cast<detail::pattern_type<Patterns>*>(nullptr)))), ...);
    return detail::placeholder{};
  } else if constexpr (detail::of_kind<S, detail::kind::typed_symbolic>) {
    return dimlit::dispatch<Patterns...>(s.plain(), function);
  } else if constexpr (!(detail::may_fit<S, detail::pattern_type<Patterns>>() || ...)) {
    return refuse(detail::mistake<detail::no_match<S, detail::pattern_type<Patterns>...>>);
  } else {
    if (!(detail::can_cast<detail::pattern_type<Patterns>>(s) || ...)) {
      detail::raise_failure<detail::dispatch_failure<S, detail::pattern_type<Patterns>...>>(0, s);
    }
    return detail::call_first_fit<detail::pattern_type<Patterns>...>(s, function);
  }
}

/// `dispatch`, returning its error in place of raising it.
template <detail::literal... Patterns, any_shape S, class Function>
  requires(sizeof...(Patterns) != 0)
constexpr auto try_dispatch(const S& s, [[maybe_unused]] Function&& function) {
  if constexpr (!(detail::is_pattern<Patterns> && ...)) {
    return dimlit::dispatch<Patterns...>(s, function);
  } else if constexpr (detail::of_kind<S, detail::kind::typed_symbolic>) {
    return dimlit::try_dispatch<Patterns...>(s.plain(), function);
  } else if constexpr (!(detail::may_fit<S, detail::pattern_type<Patterns>>() || ...)) {
    return result<void>{detail::error_of<detail::dispatch_failure<S, detail::pattern_type<Patterns>...>>(0, s)};
  } else {
    using outcome =
        result<std::remove_cvref_t<decltype(detail::call_first_fit<detail::pattern_type<Patterns>...>(s, function))>>;
    if (!(detail::can_cast<detail::pattern_type<Patterns>>(s) || ...)) {
      return outcome{detail::error_of<detail::dispatch_failure<S, detail::pattern_type<Patterns>...>>(0, s)};
    }
    if constexpr (std::is_void_v<typename outcome::value_type>) {
      detail::call_first_fit<detail::pattern_type<Patterns>...>(s, function);
      return outcome{};
    } else {
      return outcome{detail::call_first_fit<detail::pattern_type<Patterns>...>(s, function)};
    }
  }
}

/// Says what to pass.
template <detail::literal... Patterns,
          detail::other_than<detail::kind::shape | detail::kind::view | detail::kind::failed> Wrong>
constexpr auto dispatch(const Wrong& /*wrong*/, const auto& /*function*/) noexcept {
  return refuse(detail::wrong_operand<"dispatch", (detail::kind::shape | detail::kind::view), Wrong>);
}

/// Says what to pass.
template <detail::literal... Patterns,
          detail::other_than<detail::kind::shape | detail::kind::view | detail::kind::failed> Wrong>
constexpr auto try_dispatch(const Wrong& /*wrong*/, const auto& /*function*/) noexcept {
  return refuse(detail::wrong_operand<"dispatch", (detail::kind::shape | detail::kind::view), Wrong>);
}
}  // namespace dimlit
