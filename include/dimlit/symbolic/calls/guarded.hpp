#pragma once

#include <dimlit/symbolic/dyn_symbolic_mapping.hpp>

namespace dimlit {
namespace detail {
template <class Made, class S>
[[nodiscard]] constexpr Made with_guard(const S& given) {
  Made same = given;
  access::table(same).is_guarded = true;
  return same;
}
}  // namespace detail

/// The same shape or mapping, as an operand that lets a rule make a condition of an equality that it cannot prove. The
/// rule's result is not guarded.
template <detail::any_operand S>
[[nodiscard]] constexpr auto guarded([[maybe_unused]] const S& s) {
  if constexpr (detail::other_than < S, detail::kind::shape | detail::kind::symbolic_mapping >) {
    return refuse(detail::wrong_operand<"guarded", detail::kind::shape, S>);
  } else {
    return detail::with_guard<detail::type_if<any_shape<S>, dyn_symbolic, S>>(s);
  }
}
}  // namespace dimlit
