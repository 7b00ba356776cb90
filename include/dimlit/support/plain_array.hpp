#pragma once
#include <cstddef>
#include <dimlit/support/compiler.hpp>
#include <utility>

namespace dimlit::detail {
/// An array that can be copied. Unlike std::array, it is indexed without a function call for the compiler to evaluate.
template <class T, std::size_t Size>
struct plain_array {
  T at[Size];
};
/// `values[index]`. A GPU can keep an array in registers only if every index into it is a constant.
template <std::size_t Count, class T>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr T element_at(const T* values, std::size_t index) noexcept {
  if constexpr (is_device_pass) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) DIMLIT_DETAIL_INLINE_LAMBDA {
      T picked = values[0];
      ((picked = I == index ? T{values[I]} : picked), ...);
      return picked;
    }(std::make_index_sequence<Count>{});
  } else {
    return values[index];
  }
}
}  // namespace dimlit::detail
