#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>
#include <dimlit/runtime/rules/broadcast.hpp>

namespace dimlit::detail {
/// (..., M, K) with (..., K, N) gives (..., M, N). A vector has no M, or no N.
struct matmul_rule {
  static constexpr const char* name = "matmul";
  static constexpr bool is_quick = true;

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& rule, const shape_ref& a, const shape_ref& b) noexcept {
    if (a.rank == 0 || b.rank == 0) {
      rule.fail(errc::rank_mismatch) << a << " and " << b << " must each have at least one dimension";
      return;
    }
    const std::size_t a_batch = a.rank > 1 ? a.rank - 2 : 0;
    const std::size_t b_batch = b.rank > 1 ? b.rank - 2 : 0;
    same_extent(rule, rule.at(a, a.rank - 1), rule.at(b, b_batch));
    append_broadcast(rule, axis_run{a, a_batch}, axis_run{b, b_batch});
    if (a.rank > 1) rule.append(rule.at(a, a_batch));
    if (b.rank > 1) rule.append(rule.at(b, b_batch + 1));
  }
};
}  // namespace dimlit::detail
