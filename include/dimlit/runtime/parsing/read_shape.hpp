#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/extent.hpp>
#include <dimlit/runtime/parsing/dimension_reader.hpp>
#include <dimlit/runtime/shape_ref.hpp>

namespace dimlit::detail {
[[nodiscard]] constexpr text_fault repeated_name_at(const dimension_reader& in) noexcept {
  return {errc::repeated_name, "repeated name", "", in.start, in.name.text().size};
}

/// Reads a whole shape or layout, and checks that it is valid for an index type that holds `limit`.
/// A pattern's `...` is not stored: `ellipsis` receives the number of dimensions before it.
[[nodiscard]] constexpr text_fault read_shape(const char* text, std::size_t size, grammar kind, shape_builder& out,
                                              std::int64_t limit = INT64_MAX,
                                              std::size_t* ellipsis = nullptr) noexcept {
  dimension_reader in{text, size, kind};
  std::int64_t room = limit;
  while (in.next()) {
    if (in.is_ellipsis) {
      if (ellipsis != nullptr) *ellipsis = out.rank;
      continue;
    }
    if (out.rank == out.capacity) {
      return {errc::limit_exceeded, "too many dimensions with",
              "; the limit is ",    in.start,
              in.at - in.start,     static_cast<std::int64_t>(out.capacity)};
    }
    if (!out.push(in.extent, in.name) && !in.allows_repeats()) return repeated_name_at(in);
    if (in.extent > room) {
      return {errc::overflow, "too many elements with", "; the index type's limit is ",
              in.start,       in.at - in.start,         limit};
    }
    if (in.extent > 1) room /= in.extent;
  }
  return in.fault;
}

/// Whether the text is just capitals, none twice: the common layout, which needs no parser.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool is_distinct_capitals(text_ref text) noexcept {
  std::uint32_t seen = 0;
  for (std::size_t i = 0; i < text.size; ++i) {
    const unsigned letter = static_cast<unsigned char>(text.data[i]) - unsigned{'A'};
    if (letter >= 26 || (seen >> letter & 1) != 0) return false;
    seen |= std::uint32_t{1} << letter;
  }
  return true;
}
}  // namespace dimlit::detail
