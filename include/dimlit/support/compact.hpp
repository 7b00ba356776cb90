#pragma once
#include <dimlit/support/compiler.hpp>
#include <type_traits>

namespace dimlit::detail::bases {
/// Holds a value, in no space if its type is empty. It is a private base.
template <class T, bool = std::is_empty_v<T>>
struct compact {
  T value;
  [[nodiscard]] DIMLIT_DETAIL_THIN constexpr const T& held() const noexcept { return value; }
};

template <class T>
struct compact<T, true> {
  compact() = default;
  DIMLIT_DETAIL_THIN constexpr compact(const T& /*value*/) noexcept {}
  [[nodiscard]] DIMLIT_DETAIL_THIN static constexpr T held() noexcept { return {}; }
};
}  // namespace dimlit::detail::bases
