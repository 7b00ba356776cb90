#pragma once
#include <dimlit/errors/error.hpp>
#include <type_traits>
#include <utility>

namespace dimlit {
template <class T>
  requires std::is_same_v<T, void> || std::is_object_v<T>
class result;

namespace detail {
template <class Function, class T>
concept takes_value = (std::is_void_v<T> && std::is_invocable_v<Function>) || std::is_invocable_v<Function, T&&> ||
                      std::is_invocable_v<Function, T&>;

template <class Result, class Function>
concept movable_into = !std::is_reference_v<Result> && std::is_invocable_v<Function, typename Result::value_type>;

/// Calls a function with a result's value, which it moves out of a temporary if the function can take that.
template <class Result, class Function>
constexpr decltype(auto) call_with_value([[maybe_unused]] Result&& outcome, Function&& function) {
  if constexpr (std::is_void_v<typename std::remove_cvref_t<Result>::value_type>) {
    return std::forward<Function>(function)();
  } else if constexpr (movable_into<Result, Function>) {
    return std::forward<Function>(function)(std::move(*outcome));
  } else {
    return std::forward<Function>(function)(*outcome);
  }
}

/// Goes on from a result. If it `Wraps`, the function gives a plain value, and otherwise the next result.
template <bool Wraps, class Result, class Function>
constexpr auto go_on(Result&& outcome, Function&& function) {
  const auto call = [&]() -> decltype(auto) {
    return detail::call_with_value(std::forward<Result>(outcome), std::forward<Function>(function));
  };
  using given = std::remove_cvref_t<decltype(call())>;
  using next = type_if<Wraps, result<given>, given>;
  if (!outcome) return next(outcome.error());
  if constexpr (std::is_void_v<given>) {
    call();
    return next();
  } else {
    return next(call());
  }
}

namespace bases {
/// The members that chain calls, which results with and without a value share.
template <class T>
class chaining {
 public:
  template <takes_value<T> Function>
  [[nodiscard]] constexpr auto and_then(Function&& next) const& {
    return detail::go_on<false>(static_cast<const result<T>&>(*this), std::forward<Function>(next));
  }
  template <takes_value<T> Function>
  [[nodiscard]] constexpr auto and_then(Function&& next) & {
    return detail::go_on<false>(static_cast<result<T>&>(*this), std::forward<Function>(next));
  }
  template <takes_value<T> Function>
  [[nodiscard]] constexpr auto and_then(Function&& next) && {
    return detail::go_on<false>(static_cast<result<T>&&>(*this), std::forward<Function>(next));
  }

  template <takes_value<T> Function>
  [[nodiscard]] constexpr auto transform(Function&& change) const& {
    return detail::go_on<true>(static_cast<const result<T>&>(*this), std::forward<Function>(change));
  }
  template <takes_value<T> Function>
  [[nodiscard]] constexpr auto transform(Function&& change) & {
    return detail::go_on<true>(static_cast<result<T>&>(*this), std::forward<Function>(change));
  }
  template <takes_value<T> Function>
  [[nodiscard]] constexpr auto transform(Function&& change) && {
    return detail::go_on<true>(static_cast<result<T>&&>(*this), std::forward<Function>(change));
  }

  template <class Function>
    requires std::is_invocable_r_v<result<T>, Function, const error&>
  constexpr result<T> or_else(Function&& recover) const& {
    const auto& outcome = static_cast<const result<T>&>(*this);
    if (outcome) return outcome;
    return std::forward<Function>(recover)(outcome.error());
  }
  template <class Function>
    requires std::is_invocable_r_v<result<T>, Function, const error&>
  constexpr result<T> or_else(Function&& recover) && {
    auto& outcome = static_cast<result<T>&>(*this);
    if (outcome) return std::move(outcome);
    return std::forward<Function>(recover)(outcome.error());
  }
};
}  // namespace bases
}  // namespace detail
}  // namespace dimlit
