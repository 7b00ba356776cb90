#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>

namespace dimlit::detail {
/// How a typed shape's type spells `?`.
inline constexpr std::int64_t spelled_dynamic = -1;

/// A shape that the compiler has worked out, as the template arguments of its type.
/// If no name is longer than a letter, the spelling has one character a dimension; otherwise a comma ends each name.
/// `_` stands for no name.
template <std::size_t Capacity>
struct sized_description {
  bool is_valid;
  std::size_t rank;
  std::size_t spelling_size;
  std::int64_t extents[Capacity];
  /// Eight characters to a word, since nvcc pays for each element of a constant whenever it reads any.
  std::uint64_t spelling[Capacity * (max_name_size + 1) / 8];

  [[nodiscard]] constexpr char character(std::size_t place) const noexcept {
    return static_cast<char>(spelling[place / 8] >> place % 8 * 8 & 0x7F);
  }

  /// Takes a shape of no more than `Capacity` dimensions. The spelling must be all zeros.
  constexpr void take(const shape_builder& built) noexcept {
    is_valid = true;
    rank = built.rank;
    for (std::size_t axis = 0; axis < built.rank; ++axis) {
      extents[axis] = built.extents[axis] < 0 ? spelled_dynamic : built.extents[axis];
      const name_key key = built.keys[axis];
      if (key < first_word_key) {
        spell(key == no_name ? '_' : static_cast<char>(key));
      } else {
        for (std::size_t i = 0; i != (key & word_length_bits); ++i) spell(built.words[axis].chars[i]);
      }
      if (built.has_words) spell(',');
    }
  }

 private:
  constexpr void spell(char next) noexcept {
    spelling[spelling_size / 8] |= static_cast<std::uint64_t>(next) << spelling_size % 8 * 8;
    ++spelling_size;
  }
};

using description = sized_description<max_rank>;

/// Room for a builder's names, left uninitialised because that is quicker for the compiler too.
struct name_buffer {
  name_key keys[max_rank];
  name_word words[max_rank];

  [[nodiscard]] constexpr shape_builder builder(std::int64_t (&extents)[max_rank]) noexcept {
    return {extents, keys, words, max_rank};
  }
};
}  // namespace dimlit::detail
