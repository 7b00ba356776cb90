#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/shape_ref.hpp>
#include <dimlit/typed/basic_shape.hpp>
#include <utility>

namespace dimlit::detail {
/// A shape that the compiler has worked out, in the terms of `basic_shape`'s template arguments.
struct description {
  bool is_valid;
  std::size_t rank;
  std::size_t spelling_size;
  std::int64_t extents[max_rank];
  char spelling[max_rank * (max_name_size + 1)];

  /// Takes the shape that was built in `extents`.
  constexpr void settle(const shape_builder& built) noexcept {
    is_valid = true;
    rank = built.rank;
    std::size_t size = 0;
    for (std::size_t axis = 0; axis < built.rank; ++axis) {
      if (extents[axis] < 0) extents[axis] = open_extent;
      const name_key key = built.keys[axis];
      if (key < first_word_key) {
        spelling[size++] = key == no_name ? '_' : static_cast<char>(key);
      } else {
        const char* const chars = built.words[axis].chars;
        for (std::size_t i = 0; i < max_name_size && chars[i] != '\0'; ++i) spelling[size++] = chars[i];
      }
      if (built.has_words) spelling[size++] = ',';
    }
    spelling_size = size;
  }
};

/// The types that `Source::value` describes.
template <class Source, class Index, class Axes = std::make_index_sequence<Source::value.rank>,
          class Characters = std::make_index_sequence<Source::value.spelling_size>, bool = Source::value.is_valid>
struct described;

template <class Source, class Index, std::size_t... Axis, std::size_t... Character>
struct described<Source, Index, std::index_sequence<Axis...>, std::index_sequence<Character...>, true> {
  using layout = basic_layout<Source::value.spelling[Character]...>;
  using shape = shape_of<Index, layout, Source::value.extents[Axis]...>;
};

template <class Source, class Index, class Axes, class Characters>
struct described<Source, Index, Axes, Characters, false> {
  using layout = typename refusal<Source::failure>::type;
  using shape = layout;
};
}  // namespace dimlit::detail
