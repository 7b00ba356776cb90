#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/description.hpp>
#include <dimlit/dimensions/shape_ref.hpp>

// A mapping is a shape and, for each dimension, a list of modes, fastest first. A plain dimension has one mode. One
// that lies in blocks of 16 has two: (16, 1) for the place in a block, and one for the blocks.

namespace dimlit {
/// The most modes in a literal, a `dyn_mapping`, or an operand or result of the algebra.
inline constexpr std::size_t max_mapping_modes = 32;
}  // namespace dimlit

namespace dimlit::detail {
inline constexpr std::size_t max_modes = 2 * max_rank;

/// The largest power of two that divides a number, up to `most`, which is one too.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t power_of_two_in(std::int64_t value,
                                                                          std::int64_t most) noexcept {
  return value % most == 0 ? most : value & -value;
}

/// One digit of an index, and the distance in memory that it counts.
struct mode {
  std::int64_t extent = 0;  ///< `spelled_dynamic` where a type has `?`.
  std::int64_t stride = 0;  ///< `dynamic` where a type has `?`.
  std::uint8_t axis = 0;
  bool is_last = false;    ///< Of its dimension. Its extent then follows from the shape's, and is never stored.
  bool is_padded = false;  ///< It is last, and the shape may end part of the way through a block.
  std::uint16_t extent_multiple = 1;  ///< What a `?` is a multiple of, for this and the next.
  std::uint16_t stride_multiple = 1;

  [[nodiscard]] constexpr bool stores_extent() const noexcept { return extent < 0 && !is_last; }
};

/// CuTe's swizzle: `bits` bits of an offset, none below bit `base`, are XORed with those that lie `shift` above them.
struct xor_swizzle {
  int bits = 0;
  int base = 0;
  int shift = 0;

  [[nodiscard]] constexpr bool is_on() const noexcept { return bits != 0; }

  /// It moves no offset out of an aligned run of so many.
  [[nodiscard]] constexpr std::int64_t run() const noexcept {
    return bits == 0 ? 1 : std::int64_t{1} << (shift < 0 ? base + bits - shift : base + bits);
  }

  /// It reads no bit of an offset above this.
  [[nodiscard]] constexpr std::int64_t period() const noexcept {
    return std::int64_t{1} << (base + bits + (shift < 0 ? -shift : shift));
  }

  /// It is its own inverse.
  [[nodiscard]] constexpr std::int64_t operator()(std::int64_t offset) const noexcept {
    const std::int64_t mask = ((std::int64_t{1} << bits) - 1) << base;
    return offset ^ (shift < 0 ? (offset & mask) << -shift : offset >> shift & mask);
  }

  [[nodiscard]] constexpr bool operator==(const xor_swizzle&) const noexcept = default;
};

// How a mapping's type spells its modes.

/// Row-major with no gaps: the shape says it all.
struct packed_modes {};

template <std::int64_t Extent, std::int64_t Stride, int Axis, bool IsLast = true, bool IsPadded = false>
struct fixed_mode {};

template <class... Modes>
struct listed_modes {};

/// The swizzle applies to `Origin` plus the modes' offset. A mapping that has only an origin has 0 `Bits`.
template <int Bits, int Base, int Shift, std::int64_t Origin, class Listed>
struct swizzled_modes {};

/// Any mapping, borrowed.
struct mapping_ref : shape_ref {
  const mode* modes = nullptr;
  std::size_t mode_count = 0;
  bool is_packed = false;  ///< Then the shape gives the strides.
  xor_swizzle swizzle{};
  std::int64_t origin = 0;
  int first_stored_node = no_node;  ///< Where a traced program finds the numbers that the mapping stores.
  bool is_foreign = false;          ///< It is of a user's own type, and its modes mean nothing.
  std::uint16_t origin_multiple = 1;
};

/// A `mapping_ref` that holds its own extents and modes. It points into itself, so it is never copied.
template <std::size_t Rank, std::size_t Count>
struct stored_mapping_ref : mapping_ref {
  plain_array<std::int64_t, Rank + 1> stored_extents;
  plain_array<mode, Count + 1> stored_modes;

  constexpr stored_mapping_ref(const mapping_ref& whole, const plain_array<std::int64_t, Rank + 1>& all_extents,
                               const plain_array<mode, Count + 1>& all_modes) noexcept
      : mapping_ref(whole), stored_extents(all_extents), stored_modes(all_modes) {
    extents = stored_extents.at;
    modes = stored_modes.at;
  }

  stored_mapping_ref(const stored_mapping_ref&) = delete;
  stored_mapping_ref& operator=(const stored_mapping_ref&) = delete;
};
}  // namespace dimlit::detail
