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

/// A shortcut for the usual literal, such as `N=?, H=224`: capitals, short extents, and `, ` between. It makes no call,
/// which is what costs the compiler most. At anything else it gives up.
[[nodiscard]] constexpr bool read_plain_shape(const char* at, std::size_t size, shape_builder& out,
                                              std::int64_t room) noexcept {
  const char* const end = at + size;
  std::uint32_t seen = 0;
  for (std::size_t rank = 0; end - at > 2 && at[1] == '=' && rank < out.capacity; at += 2) {
    const auto letter = static_cast<unsigned>(*at - 'A');
    if (letter > 25 || (seen >> letter & 1) != 0) return false;
    seen |= 1U << letter;
    out.keys[rank] = static_cast<name_key>(*at);
    at += 2;
    if (*at == '?') {
      out.extents[rank++] = dynamic;
      ++at;
    } else {
      if (*at < '1' || *at > '9') return false;
      std::int64_t extent = 0;
      while (at != end && *at >= '0' && *at <= '9' && extent < INT32_MAX) extent = extent * 10 + (*at++ - '0');
      room /= extent;
      if (room == 0) return false;
      out.extents[rank++] = extent;
    }
    if (at == end) {
      out.rank = rank;
      out.seen_keys = std::uint64_t{seen} << 1;
      return true;
    }
    if (end - at < 2 || *at != ',' || at[1] != ' ') return false;
  }
  return false;
}

/// Reads a whole shape or layout, and checks that it is valid for an index type that holds `limit`.
/// A pattern's `...` is not stored: `ellipsis` receives the number of dimensions before it.
[[nodiscard]] constexpr text_fault read_shape(const char* text, std::size_t size, grammar kind, shape_builder& out,
                                              std::int64_t limit = INT64_MAX,
                                              std::size_t* ellipsis = nullptr) noexcept {
  if (kind == grammar::shape && read_plain_shape(text, size, out, limit)) return {};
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
