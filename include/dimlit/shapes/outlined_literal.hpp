#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/parsed_literal.hpp>
#include <dimlit/syntax/outline.hpp>
#include <utility>

// Finds the type for a shape's text by way of its outline, so that the parser runs once for many literals.
namespace dimlit::detail {
// A maker's `shape<Text>` is the type that a text names. What it needs comes as template arguments, because g++ works a
// member type out anew for each use of such an alias.

/// Puts a text's numbers into the form that the parser found for its outline.
template <class Form, std::size_t... Place>
struct filling_maker {
  template <outlined_text<> Text>
  using shape = basic_shape<Form, Text.extents[Place]...>;
};

template <outlined_text<> Text>
[[nodiscard]] constexpr auto exact_text() noexcept {
  constexpr auto whole = Text.whole();
  return piece_at<whole.size()>(whole.data());
}

/// Parses the whole text, mostly to say what is wrong with it.
template <class Index>
struct parsing_maker {
  template <outlined_text<> Text>
  using shape = shape_or_refusal<exact_text<Text>(), Index>;
};

template <outline Outline>
struct outline_source {
  static constexpr parsed_outline value = parse_outline<deferred<void, outline_source>>(Outline);
};

template <class Source, class Index, bool Fits, std::size_t... Axis>
DIMLIT_DETAIL_HOST_DEVICE auto choose_maker(std::index_sequence<Axis...> /*axes*/) {
  if constexpr (Fits && Source::value.is_valid) {
    using form = bases::form<Index, typename described<Source, Index>::layout, (Source::value.extents[Axis] < 0)...>;
    return filling_maker<form, Source::value.place_of[Axis]...>{};
  } else {
    return parsing_maker<Index>{};
  }
}

template <outline Outline, class Index, bool Fits>
struct maker : decltype(detail::choose_maker<outline_source<Outline>, Index, Fits>(
                   std::make_index_sequence<outline_source<Outline>::value.rank>{})) {};

// Functions, because g++ 12 may not have converted a text that depends on a template parameter.
[[nodiscard]] constexpr const outline& outline_of(const outlined_text<>& text) noexcept { return text.rest; }

template <class Index>
[[nodiscard]] constexpr bool fits(const outlined_text<>& text) noexcept {
  return text.product != 0 && text.product <= largest_index<Index>;
}

/// A pointer to the shape that a text names, or to its refusal.
template <outlined_text Text, class Index>
using pointer_to = typename maker<detail::outline_of(Text), Index, detail::fits<Index>(Text)>::template shape<Text>*;
}  // namespace dimlit::detail
