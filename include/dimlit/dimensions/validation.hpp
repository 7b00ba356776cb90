#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/tables.hpp>
#include <dimlit/errors/error.hpp>
#include <dimlit/support/integer.hpp>

// What makes extents valid: none is negative, and those that are not 0 have a product that fits the index type.
namespace dimlit::detail {
/// Stores the extents of a table whose rank is set, and says whether they are valid.
template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool store_extents(dimension_table<Capacity>& table,
                                                                const auto& extents) noexcept {
  const std::size_t rank = std::size(extents);
  if (rank != table.names.rank || rank > Capacity) return false;
  std::int64_t product = 1;
  DIMLIT_DETAIL_UNROLL
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const number extent = std::data(extents)[axis];
    table.extents.at[axis] = extent.value;
    if (extent.value > 0) [[likely]] {
      if (!checked_multiply(product, extent.value, product)) return false;
    } else if (extent.too_large || (extent.value != 0 && extent.value != dynamic)) {
      return false;
    }
  }
  return true;
}

struct extent_fault {
  errc code;
  std::size_t axis;
};

/// What is wrong with extents that are known not to be valid.
template <class Extent>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr extent_fault find_extent_fault(const Extent* extents, std::size_t rank,
                                                                            bool allows_dynamic) noexcept {
  extent_fault first{errc::overflow, 0};
  for (std::size_t left = rank; left != 0; --left) {
    const std::size_t axis = left - 1;
    const number extent = extents[axis];
    if (extent.value >= 0 || extent.too_large || (extent.value == dynamic && allows_dynamic)) continue;
    first = {extent.value == dynamic ? errc::unknown_extent : errc::negative_extent, axis};
  }
  return first;
}
}  // namespace dimlit::detail
