#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/extent.hpp>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/support/compiler.hpp>
#include <dimlit/support/plain_array.hpp>

namespace dimlit::detail {
inline constexpr std::size_t not_found = SIZE_MAX;
inline constexpr int no_node = -1;

/// The axis at `position` among `rank`, counting from the end if it is negative.
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t axis_at(std::int64_t position, std::size_t rank) noexcept {
  const auto count = static_cast<std::int64_t>(rank);
  if (position < -count || position >= count) return not_found;
  return static_cast<std::size_t>(position < 0 ? position + count : position);
}

/// Any shape or layout, borrowed. Every layer reads this, whatever type the user had.
struct shape_ref {
  const std::int64_t* extents = nullptr;
  const name_key* keys = nullptr;
  const name_word* words = nullptr;
  std::size_t rank = 0;
  bool is_layout = false;    ///< It has no extents. g++ cannot always compare a pointer with null in a constant.
  int first_node = no_node;  ///< Where a traced program finds the `?` extents.

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr name_ref name(std::size_t axis) const noexcept {
    return {keys[axis], words[axis].chars};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t find(const name_ref& wanted) const noexcept {
    for (std::size_t axis = 0; axis < rank; ++axis) {
      if (keys[axis] == wanted.key && name(axis) == wanted) return axis;
    }
    return not_found;
  }

  [[nodiscard]] constexpr shape_ref layout() const noexcept { return {nullptr, keys, words, rank, true}; }

  /// The product of the known, non-zero extents. It cannot overflow in a valid shape.
  [[nodiscard]] constexpr std::int64_t known_product() const noexcept {
    std::int64_t product = 1;
    for (std::size_t axis = 0; axis < rank; ++axis) product *= extents[axis] > 1 ? extents[axis] : 1;
    return product;
  }

  /// How many of the first `count` extents are `?`.
  [[nodiscard]] constexpr std::size_t unknowns_among(std::size_t count) const noexcept {
    std::size_t unknowns = 0;
    for (std::size_t axis = 0; axis < count; ++axis) unknowns += extents[axis] == dynamic ? 1 : 0;
    return unknowns;
  }
};

/// A `shape_ref` that holds its own extents, for a typed shape. It points into itself, so it is never copied.
template <std::size_t Rank>
struct stored_shape_ref : shape_ref {
  plain_array<std::int64_t, Rank + 1> stored;

  constexpr stored_shape_ref(const shape_ref& names, const plain_array<std::int64_t, Rank + 1>& values) noexcept
      : shape_ref(names), stored(values) {
    extents = stored.at;
    is_layout = false;
  }

  stored_shape_ref(const stored_shape_ref&) = delete;
  stored_shape_ref& operator=(const stored_shape_ref&) = delete;
};

/// Fills the arrays of a shape, one dimension at a time.
struct shape_builder {
  std::int64_t* extents = nullptr;
  name_key* keys = nullptr;
  name_word* words = nullptr;
  std::size_t capacity = 0;
  std::size_t rank = 0;
  bool has_words = false;
  std::uint64_t seen_keys = 0;  ///< A filter that spares most names a search for their twin.

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr shape_ref ref() const noexcept { return {extents, keys, words, rank}; }

  /// Adds a dimension, for which there must be room. A name that is taken is left off, and the answer is false.
  DIMLIT_DETAIL_INLINE constexpr bool push(std::int64_t extent, const name_ref& name) noexcept {
    bool is_new = true;
    if (name.key != no_name) {
      const std::uint64_t bit = std::uint64_t{1} << (static_cast<unsigned>(name.key) & 63);
      is_new = (seen_keys & bit) == 0 || ref().find(name) == not_found;
      seen_keys |= bit;
    }
    keys[rank] = is_new ? name.key : no_name;
    if (name.key >= first_word_key) {
      has_words = true;
      copy_short_text(words[rank].chars, name.word, name.key & word_length_bits);
    }
    extents[rank++] = extent;
    return is_new;
  }

  /// The same, with the name of another shape's axis. It must not be taken, and later names are not checked against it.
  DIMLIT_DETAIL_INLINE constexpr void push_from(std::int64_t extent, const shape_ref& from, std::size_t axis) noexcept {
    keys[rank] = from.keys[axis];
    if (from.keys[axis] >= first_word_key) {
      has_words = true;
      words[rank] = from.words[axis];
    }
    extents[rank++] = extent;
  }
};

/// A set of axes.
class axis_set {
 public:
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool contains(std::size_t axis) const noexcept {
    return (bits_ >> (axis & 63) & 1) != 0;
  }
  DIMLIT_DETAIL_INLINE constexpr void insert(std::size_t axis) noexcept { bits_ |= std::uint64_t{1} << (axis & 63); }

 private:
  std::uint64_t bits_ = 0;
};
}  // namespace dimlit::detail
