#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/support/compiler.hpp>
#include <type_traits>

// The storage of run-time shapes and layouts. Construction and copying touch only the parts in use, so that nobody
// pays time for long names or high ranks without having them. A constant must be initialised throughout, though.
namespace dimlit::detail {
template <std::size_t Capacity>
struct name_table {
  plain_array<name_key, Capacity> keys{};
  std::uint8_t rank = 0;
  bool has_words = false;
  bool unused = false;  ///< Keeps `dyn_layout` at the size that the manual has promised.
  plain_array<name_word, Capacity> words;

  DIMLIT_DETAIL_INLINE constexpr name_table() noexcept {
    if (std::is_constant_evaluated()) words = {};
  }

  DIMLIT_DETAIL_INLINE constexpr name_table(const name_table& other) noexcept : name_table() { *this = other; }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each member survives it
  DIMLIT_DETAIL_INLINE constexpr name_table& operator=(const name_table& other) noexcept {
    keys = other.keys;
    rank = other.rank;
    has_words = other.has_words;
    if (has_words) [[unlikely]]
      copy_words(other.words.at);
    return *this;
  }

  constexpr void assign(const shape_ref& other) noexcept {
    rank = static_cast<std::uint8_t>(other.rank);
    has_words = false;
    for (std::size_t axis = 0; axis < other.rank; ++axis) {
      keys.at[axis] = other.keys[axis];
      has_words = has_words || keys.at[axis] >= first_word_key;
    }
    if (has_words) copy_words(other.words);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr shape_ref ref(const std::int64_t* extents) const noexcept {
    return {extents, keys.at, words.at, rank};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr shape_builder builder(std::int64_t* extents) noexcept {
    return {extents, keys.at, words.at, Capacity};
  }

  DIMLIT_DETAIL_INLINE constexpr void commit(const shape_builder& built) noexcept {
    rank = static_cast<std::uint8_t>(built.rank);
    has_words = built.has_words;
  }

 private:
  DIMLIT_DETAIL_OUTLINE constexpr void copy_words(const name_word* from) noexcept {
    for (std::size_t axis = 0; axis < rank && axis < Capacity; ++axis) {
      if (keys.at[axis] >= first_word_key) words.at[axis] = from[axis];
    }
  }
};

template <std::size_t Capacity>
struct dimension_table {
  /// These extents are always initialised, so that a shape of a common rank is copied without a loop.
  static constexpr std::size_t head = 4;

  plain_array<std::int64_t, (Capacity < head ? head : Capacity)> extents;
  name_table<Capacity> names;

  DIMLIT_DETAIL_INLINE constexpr dimension_table() noexcept {
    if (std::is_constant_evaluated()) extents = {};
    for (std::size_t axis = 0; axis < head; ++axis) extents.at[axis] = 0;
  }

  DIMLIT_DETAIL_INLINE constexpr dimension_table(const dimension_table& other) noexcept : names(other.names) {
    if (std::is_constant_evaluated()) extents = {};
    copy_extents(other);
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each member survives it
  DIMLIT_DETAIL_INLINE constexpr dimension_table& operator=(const dimension_table& other) noexcept {
    names = other.names;
    copy_extents(other);
    return *this;
  }

  constexpr void assign(const shape_ref& other) noexcept {
    names.assign(other);
    for (std::size_t axis = 0; axis < other.rank; ++axis) extents.at[axis] = other.extents[axis];
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr shape_builder builder() noexcept { return names.builder(extents.at); }

 private:
  DIMLIT_DETAIL_INLINE constexpr void copy_extents(const dimension_table& other) noexcept {
    const std::int64_t* const from = other.extents.at;
    const std::int64_t first[head] = {from[0], from[1], from[2], from[3]};
    for (std::size_t axis = 0; axis < head; ++axis) extents.at[axis] = first[axis];
    if (names.rank > head) copy_tail(from);
  }

  DIMLIT_DETAIL_OUTLINE constexpr void copy_tail(const std::int64_t* from) noexcept {
    for (std::size_t axis = head; axis < names.rank && axis < Capacity; ++axis) extents.at[axis] = from[axis];
  }
};
}  // namespace dimlit::detail
