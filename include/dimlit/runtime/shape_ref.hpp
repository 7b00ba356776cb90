#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/extent.hpp>
#include <dimlit/runtime/name.hpp>
#include <dimlit/text/attributes.hpp>

namespace dimlit::detail {
inline constexpr std::size_t not_found = SIZE_MAX;
inline constexpr int no_node = -1;

/// Any shape or layout, as the engine sees it.
struct shape_ref {
  const std::int64_t* extents = nullptr;
  const name_key* keys = nullptr;
  const name_word* words = nullptr;
  std::size_t rank = 0;
  bool has_words = false;
  bool is_layout = false;
  bool may_have_names = true;
  int first_node = no_node;  ///< Where a traced program finds these extents.

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr name_ref name(std::size_t axis) const noexcept {
    if (keys[axis] < first_word_key) return {keys[axis]};
    const char* const chars = words[axis].chars;
    std::size_t size = 2;
    while (size < max_name_size && chars[size] != '\0') ++size;
    return {keys[axis], {chars, size}};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t find(const name_ref& wanted) const noexcept {
    for (std::size_t axis = 0; axis < rank; ++axis) {
      if (keys[axis] == wanted.key && (wanted.key < first_word_key || name(axis) == wanted)) return axis;
    }
    return not_found;
  }

  /// The axis at `position`, counting from the end if it is negative.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t axis_at(std::int64_t position) const noexcept {
    const auto count = static_cast<std::int64_t>(rank);
    if (position < -count || position >= count) return not_found;
    return static_cast<std::size_t>(position < 0 ? position + count : position);
  }

  /// The product of the known, non-zero extents. It cannot overflow in a valid shape.
  [[nodiscard]] constexpr std::int64_t known_product() const noexcept {
    std::int64_t product = 1;
    for (std::size_t axis = 0; axis < rank; ++axis) product *= extents[axis] > 1 ? extents[axis] : 1;
    return product;
  }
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

  [[nodiscard]] constexpr shape_ref ref() const noexcept { return {extents, keys, words, rank, has_words}; }

  /// Adds a dimension, for which there must be room. A name that is taken is left off, and the answer is false.
  constexpr bool push(std::int64_t extent, const name_ref& name) noexcept {
    const std::uint64_t bit = std::uint64_t{1} << (static_cast<unsigned>(name.key) & 63);
    const bool taken = (seen_keys & bit) != 0 && name.key != no_name && ref().find(name) != not_found;
    seen_keys |= bit;
    extents[rank] = extent;
    keys[rank] = taken ? no_name : name.key;
    if (name.key >= first_word_key && !taken) {
      has_words = true;
      words[rank] = {};
      for (std::size_t i = 0; i < name.word.size; ++i) words[rank].chars[i] = name.word.data[i];
    }
    ++rank;
    return !taken;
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
