#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>

// A mapping is a shape and, for each dimension, a list of modes, fastest first. A plain dimension has one mode. One
// that lies in blocks of 16 has two: (16, 1) for the place in a block, and one for the blocks.

namespace dimlit::detail {
inline constexpr std::size_t max_modes = 2 * max_rank;

/// One digit of an index, `index / unit % extent`, and the distance in memory that it counts.
template <class Stride>
struct basic_mode {
  std::size_t axis;
  std::int64_t unit;    ///< The product of the extents of the dimension's earlier modes.
  std::int64_t extent;  ///< 0 for a dimension's last mode, which goes as far as the shape does.
  Stride stride;
};

/// The stride is `dynamic` where a type leaves it open.
using mode = basic_mode<std::int64_t>;

// How a mapping's type spells its modes.

/// Row-major with no gaps: the shape says it all.
struct packed_modes {};

template <std::size_t Axis, std::int64_t Unit, std::int64_t Extent, std::int64_t Stride>
struct fixed_mode {};

template <class... Modes>
struct listed_modes {};

/// Any mapping, borrowed.
struct mapping_ref : shape_ref {
  const mode* modes = nullptr;
  std::size_t mode_count = 0;
  bool is_packed = false;           ///< Then the shape gives the strides.
  int first_stride_node = no_node;  ///< Where a traced program finds the open strides.
};

/// A `mapping_ref` that holds its own extents and modes. It points into itself, so it is never copied.
template <std::size_t Rank, std::size_t Count>
struct stored_mapping_ref : mapping_ref {
  plain_array<std::int64_t, Rank + 1> stored_extents;
  plain_array<mode, Count + 1> stored_modes;

  constexpr stored_mapping_ref(const stored_shape_ref<Rank>& shape, const plain_array<mode, Count + 1>& all,
                               bool packed, int first_stride = no_node) noexcept
      : mapping_ref{shape, nullptr, Count, packed, first_stride}, stored_extents(shape.stored), stored_modes(all) {
    extents = stored_extents.at;
    modes = stored_modes.at;
  }

  stored_mapping_ref(const stored_mapping_ref&) = delete;
  stored_mapping_ref& operator=(const stored_mapping_ref&) = delete;
};
}  // namespace dimlit::detail
