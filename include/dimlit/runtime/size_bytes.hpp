#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/concepts.hpp>
#include <dimlit/runtime/validation.hpp>
#include <dimlit/text/result.hpp>

namespace dimlit {
namespace detail {
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool count_bytes(std::int64_t count, number element_size,
                                                              std::int64_t& bytes) noexcept {
  return count >= 0 && element_size.value >= 0 && checked_multiply(count, element_size.value, bytes) &&
         bytes <= largest_index<std::ptrdiff_t>;
}

template <any_shape S>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_bytes(const S& shape, number element_size) noexcept {
  if (element_size.saturated() < 0) {
    return say<S>(error{errc::invalid_argument}) << "size_bytes: the element size " << element_size << " is negative";
  }
  if (static_cast<std::int64_t>(shape.size()) == dynamic) {
    return say<S>(error{errc::unknown_extent}) << "size_bytes: " << access::ref(shape) << " has a ?";
  }
  return say<S>(error{errc::overflow}) << "size_bytes: " << access::ref(shape) << " with elements of " << element_size
                                       << " bytes needs more than " << PTRDIFF_MAX << " bytes, the limit of ptrdiff_t";
}
}  // namespace detail

/// The bytes of a packed tensor, checked to fit std::ptrdiff_t.
template <any_shape S>
constexpr result<detail::deferred<std::size_t, S>> try_size_bytes(const S& shape,
                                                                  detail::number element_size) noexcept {
  std::int64_t bytes = 0;
  if (detail::count_bytes(static_cast<std::int64_t>(shape.size()), element_size, bytes)) {
    return static_cast<std::size_t>(bytes);
  }
  return detail::explain_bytes(shape, element_size);
}

template <any_shape S>
[[nodiscard]] constexpr std::size_t size_bytes(const S& shape, detail::number element_size) {
  return try_size_bytes(shape, element_size).value();
}
}  // namespace dimlit
