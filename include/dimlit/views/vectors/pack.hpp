#pragma once
#include <cstddef>
#include <dimlit/mappings/modes/modes.hpp>
#include <dimlit/support/integer.hpp>

namespace dimlit {
/// Several elements as one, through which they may be read and written. It is aligned as an `array` of them is.
template <class T, std::size_t Count>
  requires(Count != 0)
struct DIMLIT_DETAIL_MAY_ALIAS pack {
  alignas(detail::larger<std::size_t>(alignof(T), detail::power_of_two_in(sizeof(T) * Count, 16))) T elements[Count];

  /// The number of elements.
  [[nodiscard]] static constexpr std::size_t size() noexcept { return Count; }

  /// One element. The index is not checked.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr T& operator[](detail::integer auto i) noexcept { return elements[i]; }

  /// One element. The index is not checked.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const T& operator[](detail::integer auto i) const noexcept {
    return elements[i];
  }
};
}  // namespace dimlit
