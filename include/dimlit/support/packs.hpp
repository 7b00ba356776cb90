#pragma once
#include <cstddef>
#include <dimlit/support/compiler.hpp>
#include <initializer_list>

// Braced lists in place of folds over a call's operands, since clang limits a fold to 256 operands.
namespace dimlit::detail {
/// `in_order{(step, 0)...}` takes the steps from left to right.
struct in_order {
  DIMLIT_DETAIL_INLINE constexpr in_order(std::initializer_list<int> /*steps*/) noexcept {}
};

[[nodiscard]] constexpr bool all_of(std::initializer_list<bool> conditions) noexcept {
  bool all = true;
  for (const bool holds : conditions) all = all && holds;
  return all;
}

/// The bits that any of the sets has.
[[nodiscard]] constexpr unsigned joined(const unsigned* sets, std::size_t count) noexcept {
  unsigned all = 0;
  while (count != 0) all |= sets[--count];
  return all;
}
}  // namespace dimlit::detail
