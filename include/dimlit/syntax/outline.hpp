#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/description.hpp>
#include <dimlit/support/digits.hpp>
#include <dimlit/support/fixed_string.hpp>
#include <dimlit/support/literal.hpp>
#include <dimlit/syntax/read_shape.hpp>

// A program's literals differ mostly in their numbers. With those cut out, `batch=?, height=224` and
// `batch=?, height=56` have one outline, `batch=?, height=1`, which the parser reads once for both.
// Cutting knows nothing of the grammar. If the parser finds that a cut was no extent, it is given the whole text.
namespace dimlit::detail {
inline constexpr std::size_t first_cut = 2;

/// Whether a number that starts here is cut: not after a minus, nor inside a word, unless that is `2x3`, `Nx3` or `_3`.
/// The answer is the same in a text and in its outline.
[[nodiscard]] constexpr bool starts_cut(const char* text, const char* at) noexcept {
  if (*at < '1' || *at > '9') return false;
  if (at == text || at[-1] == '=' || at[-1] == ' ') return true;
  const char before = at - text > 1 ? at[-2] : ' ';
  if (at[-1] == 'x' || at[-1] == 'X') return before == '?' || is_digit(before) || is_capital(before);
  if (at[-1] == '_') return !continues_name(before);
  return at[-1] != '-' && !continues_name(at[-1]);
}

struct outline {
  char chars[max_text_size + 1]{};  ///< Cut short if the text is too long to parse.
  std::size_t size = 0;
  std::size_t cuts = 0;
};

/// The text of `shape<"...">`, as a template argument. Its unused capacity costs g++ and clang nothing.
/// It is a template because g++ 12 crashes on converting a dependent argument to a type that it need not deduce.
template <class = void>
struct outlined_text {
  outline rest;
  std::int64_t extents[first_cut + max_rank]{spelled_dynamic, 0};  ///< The two that stay in an outline, then the cuts.
  std::int64_t product = 1;                                        ///< Of the cuts; 0 if it overflows.

  template <std::size_t Size>
  constexpr outlined_text(const char (&text)[Size]) noexcept : outlined_text(text, Size - 1) {}

  template <std::size_t Capacity>
  constexpr outlined_text(const fixed_string<Capacity>& text) noexcept : outlined_text(text.data(), text.size()) {}

  template <std::size_t Size>
  constexpr outlined_text(const literal<Size>& text) noexcept : outlined_text(text.chars, Size) {}

  /// A NUL must follow the text. The compiler runs this for every literal, so it is written for an interpreter: with
  /// indices and not pointers, and one comparison for most characters.
  template <class Text>
  constexpr outlined_text(const Text& text, std::size_t size) noexcept {
    std::size_t out = 0;
    for (; size > max_text_size && out <= max_text_size; ++out) rest.chars[out] = text[out];
    for (std::size_t at = out == 0 ? 0 : size; at != size;) {
      char c = '\0';
      while ((c = text[at++]) > '9') rest.chars[out++] = c;
      if (at > size) break;
      if (c < '1' || rest.cuts == max_rank || (at > 1 && text[at - 2] != '=' && !starts_cut(text, text + (at - 1)))) {
        rest.chars[out++] = c;
        continue;
      }
      std::int64_t value = c - '0';
      for (; (c = text[at]) >= '0' && c <= '9' && value < INT64_MAX / 10; ++at) value = value * 10 + (c - '0');
      rest.chars[out++] = '1';
      extents[first_cut + rest.cuts++] = value;
      product = product > INT64_MAX / value ? 0 : product * value;
    }
    rest.size = out;
  }

  /// The text as it was given.
  [[nodiscard]] constexpr fixed_string<max_text_size + 1> whole() const noexcept {
    fixed_string<max_text_size + 1> text;
    bounded_sink sink = sink_after(text);
    for (std::size_t at = 0, cut = 0; at != rest.size; ++at) {
      if (cut != rest.cuts && starts_cut(rest.chars, rest.chars + at)) {
        put_number(sink, extents[first_cut + cut++]);
      } else {
        sink.put(rest.chars[at]);
      }
    }
    set_length(text, sink.finish());
    return text;
  }
};

template <class Text>
DIMLIT_DETAIL_GUIDE outlined_text(const Text&) -> outlined_text<>;

/// What the parser makes of an outline. It is valid if the outline is a shape whose cuts are all whole extents, and
/// whose other extents are 0 or `?`.
struct parsed_outline : description {
  std::size_t place_of[max_rank];  ///< Where an `outlined_text` holds the extent of each axis.
};

template <class Lazy = void>
[[nodiscard]] constexpr parsed_outline parse_outline(const outline& text) noexcept {
  parsed_outline parsed{};
  name_buffer names;
  shape_builder out = names.builder(parsed.extents);
  dimension_places places;
  if (read_shape<Lazy>(text.chars, text.size, grammar::shape, out, INT64_MAX, &places).cause != nullptr) return parsed;
  std::size_t cut = 0;
  for (std::size_t axis = 0; axis != out.rank; ++axis) {
    parsed.place_of[axis] = parsed.extents[axis] == 0 ? 1 : 0;
    if (parsed.extents[axis] <= 0) continue;
    if (parsed.extents[axis] != 1 || !starts_cut(text.chars, text.chars + places.ends[axis] - 1)) return parsed;
    parsed.place_of[axis] = first_cut + cut++;
  }
  if (cut == text.cuts) parsed.take(out);
  return parsed;
}
}  // namespace dimlit::detail
