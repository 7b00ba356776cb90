#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/dimensions/shape_ref.hpp>
#include <string_view>  // Also declares std::hash, at a fraction of the cost of <functional>.

namespace dimlit::detail {
/// Multiplying carries each bit upwards, and the shift brings it down again, so that extents which are all multiples
/// of 64 still differ in a hash's low bits.
[[nodiscard]] DIMLIT_DETAIL_WRAPS constexpr std::uint64_t mix_into(std::uint64_t hash, std::uint64_t value) noexcept {
  const std::uint64_t product = (hash + value + 1) * 0x9E37'79B9'7F4A'7C15;
  return product ^ (product >> 32);
}

template <class Lazy>
[[nodiscard]] constexpr std::uint64_t hash_dimensions(const shape_ref& shape) noexcept {
  std::uint64_t mixed = 0;
  for (std::size_t axis = 0; axis != shape.rank; ++axis) {
    const name_ref name = shape.name(axis);
    const text_ref text = name.text();
    for (std::size_t i = 0; i != text.size; ++i) mixed = mix_into(mixed, static_cast<unsigned char>(text.data[i]));
    mixed = mix_into(mixed, shape.is_layout ? 0 : static_cast<std::uint64_t>(shape.extents[axis]));
  }
  return mix_into(mixed, shape.rank);
}
}  // namespace dimlit::detail

/// Equal shapes or layouts hash alike, typed or not.
template <dimlit::detail::shape_or_layout T>
struct std::hash<T> {
  [[nodiscard]] constexpr std::size_t operator()(const T& value) const noexcept {
    return dimlit::detail::hash_dimensions<void>(dimlit::detail::access::ref(value)) & SIZE_MAX;
  }
};
