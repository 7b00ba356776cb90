#pragma once
#include <cstddef>
#include <dimlit/shapes/literals.hpp>
#include <dimlit/syntax/dimension_reader.hpp>

namespace dimlit {
namespace detail {
/// Whether a type's `shape` has what a valid pattern asks: its names, in order, and its static extents.
template <class Lazy = void>
[[nodiscard]] constexpr bool fits_pattern(const shape_ref& shape, text_ref text) noexcept {
  dimension_places places;
  const std::size_t count = describe_text<Lazy>(text, grammar::pattern, INT64_MAX, &places).rank;
  if (places.ellipsis == not_found ? shape.rank != count : shape.rank < count) return false;
  std::size_t axis = 0;
  for (dimension_reader in{text.data, text.size, grammar::pattern}; in.next();) {
    if (in.is_ellipsis) {
      axis += shape.rank - count;
      continue;
    }
    if ((in.name && in.name != shape.name(axis)) || (in.extent != dynamic && in.extent != shape.extents[axis]))
      return false;
    ++axis;
  }
  return true;
}

template <class S>
concept has_typed_shape = typed_shape<S> || (view_like<S> && typed<typename std::remove_reference_t<S>::shape_type>);

template <class S, literal Pattern>
[[nodiscard]] constexpr bool is_shaped() noexcept {
  if constexpr (is_placeholder<S> || !parsed_literal<Pattern, grammar::pattern>::value.is_valid) {
    return true;
  } else if constexpr (view_like<S>) {
    return fits_pattern(access::pattern<typename S::shape_type>(), Pattern);
  } else {
    return fits_pattern(access::pattern<S>(), Pattern);
  }
}

template <class S, literal Pattern>
concept has_pattern = has_typed_shape<S> && detail::is_shaped<std::remove_cvref_t<S>, Pattern>();

template <auto Pattern, bool = parsed_literal<Pattern, grammar::pattern>::value.is_valid>
struct pattern_refusal {
  using refused_type = pattern_refusal;
};

template <auto Pattern>
struct pattern_refusal<Pattern, false> : refusal<parsed_literal<Pattern, grammar::pattern>::failure> {};

template <auto Pattern>
inline constexpr typename pattern_refusal<Pattern>::refused_type* bad_pattern = nullptr;

/// Argument-dependent lookup of this function instantiates a refusal, which reports the mistake.
DIMLIT_DETAIL_HOST_DEVICE void look_at(const void*);

/// For a default argument: g++ names no line of the user's for anything that happens inside a concept.
template <auto Pattern>
using checked_pattern = decltype(look_at(bad_pattern<Pattern>));
}  // namespace detail

/// A typed shape, or a view of one, with the pattern's names, order and static extents. `H` and `H=?` accept any
/// extent, and `...` any run of dimensions.
#if defined(DIMLIT_DETAIL_REPRINTS_SOURCE)
// nvcc would print the default argument at each use, and fail to spell the pattern in it.
template <class S, detail::literal Pattern>
concept shaped = std::is_void_v<detail::checked_pattern<Pattern>> && detail::has_pattern<S, Pattern>;
#else
/// A typed shape, or a view of one, with the pattern's names, order and static extents.
template <class S, detail::literal Pattern, class = detail::checked_pattern<Pattern>>
concept shaped = detail::has_pattern<S, Pattern>;
#endif
}  // namespace dimlit
