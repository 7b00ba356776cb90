#pragma once

#include <cstdint>
#include <dimlit/symbolic/expr.hpp>
#include <dimlit/symbolic/reasoning/bound_finder.hpp>
#include <optional>

namespace dimlit {
namespace detail {
/// The bound toward `sign`.
template <class Expression>
[[nodiscard]] constexpr std::optional<std::int64_t> bound_of(const Expression& value, cell sign) noexcept {
  if (value.is_constant()) return static_cast<std::int64_t>(value);
  cell found = unbounded;
  const bool is_found = with_workspace([&](workspace& work) {
    work.conditions.assume(symbolic_access::stored(value));
    const sum_ref sum = work.sums.scale(symbolic_access::sum_in(work, value), sign);
    if (!work.fault) found = bound_finder{work}.highest(sum);
    return !work.fault && found != unbounded;
  });
  if (!is_found) return std::nullopt;
  return sign * found;
}
}  // namespace detail

/// A number that the expression never passes, if its conditions give one. The expression reaches it, if it only rises
/// or falls with each symbol and no condition has two symbols.
template <std::same_as<expr> Expression>
[[nodiscard]] constexpr std::optional<std::int64_t> upper_bound(const Expression& e) noexcept {
  return detail::bound_of(e, 1);
}

/// A number that the expression is never below, as `upper_bound` finds it.
template <std::same_as<expr> Expression>
[[nodiscard]] constexpr std::optional<std::int64_t> lower_bound(const Expression& e) noexcept {
  return detail::bound_of(e, -1);
}
}  // namespace dimlit
