#pragma once
#include <dimlit/support/options.hpp>

namespace dimlit {
/// The type of `unchecked`.
struct unchecked_t {
  explicit unchecked_t() = default;
};

/// As a first argument, it turns a call's run-time check into a precondition. DIMLIT_CHECK_BOUNDS checks it again.
inline constexpr unchecked_t unchecked{};

namespace detail {
#if defined(DIMLIT_DETAIL_CHECKS_BOUNDS)
inline constexpr bool checks_preconditions = true;
#else
inline constexpr bool checks_preconditions = false;
#endif
}  // namespace detail
}  // namespace dimlit
