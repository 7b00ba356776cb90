#pragma once
#include <cstddef>
#include <dimlit/rules/broadcast.hpp>

namespace dimlit {
namespace detail {
/// (..., M, K) with (..., K, N) gives (..., M, N). A vector has no M, or no N.
struct matmul_rule : gives_shape {
  static constexpr const char* name = "matmul";

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& context, const shape_ref& a, const shape_ref& b) noexcept {
    if (a.rank == 0 || b.rank == 0) {
      context.fail(errc::rank_mismatch) << a << " and " << b << " must each have at least one dimension";
      return;
    }
    const std::size_t a_batch = a.rank > 1 ? a.rank - 2 : 0;
    const std::size_t b_batch = b.rank > 1 ? b.rank - 2 : 0;
    same_extent(context, context.at(a, a.rank - 1), context.at(b, b_batch));
    append_broadcast(context, axis_run{a, a_batch}, axis_run{b, b_batch});
    if (a.rank > 1) context.append(context.at(a, a_batch));
    if (b.rank > 1) context.append(context.at(b, b_batch + 1));
  }
};
}  // namespace detail

/// (..., M, K) with (..., K, N) gives (..., M, N), as in NumPy. The contracted names may differ.
template <detail::any_operand A, detail::any_operand B>
[[nodiscard]] constexpr auto matmul(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::run<detail::matmul_rule>({}, a, b);
}

/// `matmul`, returning its error in place of raising it.
template <detail::any_operand A, detail::any_operand B>
constexpr auto try_matmul(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) {
  return detail::try_run<detail::matmul_rule>(a, b);
}
}  // namespace dimlit
