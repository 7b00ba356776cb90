#pragma once
#include <cstddef>
#include <dimlit/dimensions/description.hpp>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/shapes/basic_shape.hpp>
#include <utility>

namespace dimlit::detail {
/// The types that the description `Source::value` spells. If it is not valid, they report `Source::failure`.
template <class Source, class Index, class Axes = std::make_index_sequence<Source::value.rank>,
          class Characters = std::make_index_sequence<Source::value.spelling_size>, bool = Source::value.is_valid>
struct described {
  using layout = typename refusal<Source::failure>::refused_type;
  using shape = layout;
};

template <class Source, class Index, std::size_t... Axis, std::size_t... Character>
struct described<Source, Index, std::index_sequence<Axis...>, std::index_sequence<Character...>, true> {
  using layout = basic_layout<Source::value.character(Character)...>;
  using shape = shape_of<Index, layout, Source::value.extents[Axis]...>;
};
}  // namespace dimlit::detail
