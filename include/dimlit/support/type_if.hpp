#pragma once

namespace dimlit::detail {
template <bool Condition>
struct choice {
  template <class IfTrue, class IfFalse>
  using type = IfTrue;
};
template <>
struct choice<false> {
  template <class IfTrue, class IfFalse>
  using type = IfFalse;
};

/// std::conditional_t, without a class for each use.
template <bool Condition, class IfTrue, class IfFalse>
using type_if = typename choice<Condition>::template type<IfTrue, IfFalse>;
}  // namespace dimlit::detail
