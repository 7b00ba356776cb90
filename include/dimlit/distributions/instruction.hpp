#pragma once
#include <dimlit/distributions/basic_distribution.hpp>

namespace dimlit {
/// The distributions of a matrix instruction's operands. Its template arguments are not part of the interface.
template <class A, class C, class... B>
struct basic_instruction : detail::bases::nothing<A> {
  static constexpr A a{};
  static constexpr C c{};
};

/// One that takes its second operand from registers too.
template <class A, class C, class B>
struct basic_instruction<A, C, B> : basic_instruction<A, C> {
  static constexpr B b{};
};

namespace detail {
template <class... Operands>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_instruction<Operands...> make_instruction(
    Operands... /*operands*/) noexcept {
  return {};
}
}  // namespace detail
}  // namespace dimlit
