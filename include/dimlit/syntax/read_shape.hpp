#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/extent.hpp>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/syntax/dimension_reader.hpp>

namespace dimlit::detail {
[[nodiscard]] constexpr text_fault repeated_name_at(const dimension_reader& in) noexcept {
  return {errc::repeated_name, "repeated name", "", in.start, in.name.text().size};
}

/// Where things stood in a text.
struct dimension_places {
  std::size_t ends[max_rank];        ///< The offset after each dimension.
  std::size_t ellipsis = not_found;  ///< How many dimensions precede a pattern's `...`, which is not stored.
};

/// Reads a whole shape or layout, and checks that it is valid for an index type that holds `limit`.
template <class Lazy = void>
[[nodiscard]] constexpr text_fault read_shape(const char* text, std::size_t size, grammar kind, shape_builder& out,
                                              std::int64_t limit = INT64_MAX,
                                              dimension_places* places = nullptr) noexcept {
  dimension_reader in{text, size, kind};
  std::int64_t room = limit;
  while (in.next()) {
    if (in.is_ellipsis) {
      if (places != nullptr) places->ellipsis = out.rank;
      continue;
    }
    if (out.rank == out.capacity) {
      return {errc::limit_exceeded, "too many dimensions with",
              "; the limit is ",    in.start,
              in.at - in.start,     static_cast<std::int64_t>(out.capacity)};
    }
    if (places != nullptr) places->ends[out.rank] = in.at;
    if (!out.push(in.extent, in.name) && !in.allows_repeats()) return repeated_name_at(in);
    if (in.extent > room) {
      return {errc::overflow, "too many elements with", "; the index type's limit is ",
              in.start,       in.at - in.start,         limit};
    }
    if (in.extent > 1) room /= in.extent;
  }
  return in.fault;
}
}  // namespace dimlit::detail
