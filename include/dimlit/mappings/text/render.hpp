#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/mapping_access.hpp>
#include <dimlit/syntax/to_string.hpp>

// A mapping's text: `Sw<3,3,3> o 0 o (M=8, C=(16, 2)[:20]):(16, (1, 128))`.
namespace dimlit::detail {
/// Of a style, it takes only whether there are names and spaces, so that the text always reads back.
constexpr void render_mapping(auto& sink, const mapping_ref& mapping, bool has_names, bool has_spaces) noexcept {
  const auto put = [&](const char* text) {
    for (; *text != '\0'; ++text) sink.put(*text);
  };
  const auto put_after = [&](const char* text, std::int64_t value, int multiple = 1) {
    put(text);
    put_phrase(sink, number{value});
    if (value != dynamic || multiple == 1) return;
    put("{div=");
    put_phrase(sink, number{multiple});
    put("}");
  };
  if (mapping.swizzle.is_on()) {
    put_after("Sw<", mapping.swizzle.bits);
    put_after(",", mapping.swizzle.base);
    put_after(",", mapping.swizzle.shift);
    put("> o ");
  }
  if (mapping.swizzle.is_on() || mapping.origin != 0) {
    put_after("", mapping.origin, mapping.origin_multiple);
    put(" o ");
  }
  const bool is_bare = mapping.mode_count == 1 && !(has_names && mapping.name(0));
  for (const bool are_extents : {true, false}) {
    put(is_bare ? "" : "(");
    for (std::size_t place = 0; place != mapping.mode_count; ++place) {
      const mode& next = mapping.modes[place];
      const bool is_first = place == 0 || mapping.modes[place - 1].is_last;
      put(place == 0 ? "" : has_spaces ? ", " : ",");
      if (are_extents && is_first && has_names && mapping.name(next.axis)) {
        put_name(sink, mapping.name(next.axis));
        put("=");
      }
      put_after(is_first && !next.is_last ? "(" : "",
                !are_extents      ? next.stride
                : next.extent < 0 ? dynamic
                                  : next.extent,
                are_extents ? next.extent_multiple : next.stride_multiple);
      put(next.is_last && !is_first ? ")" : "");
      if (are_extents && next.is_padded) {
        put_after("[:", mapping.extents[next.axis]);
        put("]");
      }
    }
    put(is_bare ? "" : ")");
    put(are_extents ? ":" : "");
  }
}

template <style Style>
constexpr void render_mapping(auto& sink, const mapping_ref& mapping) noexcept {
  render_mapping(sink, mapping, value_of<Style.names>, value_of < Style.separator.view() != "," >);
}

/// A whole mapping inside a sentence, which would otherwise show only its shape.
struct with_modes {
  const mapping_ref& mapping;
};

constexpr void put_phrase(auto& sink, const with_modes& whole) noexcept {
  render_mapping(sink, whole.mapping, true, true);
}

template <class Shape, class Modes>
struct mapping_text<basic_mapping<Shape, Modes>> {
  using inside = mapping_access<basic_mapping<Shape, Modes>>;

  template <style Style>
  static constexpr void render_type(auto& sink) noexcept {
    render_mapping<Style>(sink, inside::pattern());
  }

  template <style Style>
  static constexpr void render(auto& sink, const basic_mapping<Shape, Modes>& value) noexcept {
    render_mapping<Style>(sink, inside::lower(value));
  }

  template <style Style>
  [[nodiscard]] static constexpr std::size_t capacity() noexcept {
    bounded_sink counter;
    render_type<Style>(counter);
    // A `?` extent may show twice, and a packed mapping's strides may be `?` without being stored.
    const std::size_t dynamic_count = inside::table::stored + 2 * Shape::rank_dynamic() + Shape::rank();
    return counter.needed + (std::is_empty_v<typename inside::mapping> ? 0 : dynamic_count * max_digits) +
           digit_word_size;
  }
};
}  // namespace dimlit::detail
