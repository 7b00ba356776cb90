#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/dimensions/name.hpp>
#include <dimlit/support/digits.hpp>
#include <dimlit/support/integer.hpp>
#include <dimlit/syntax/render.hpp>
#include <dimlit/syntax/style.hpp>

namespace dimlit::detail {
/// How a mapping is rendered; see mappings/render.hpp.
template <class Mapping>
struct mapping_text;

/// How a symbolic value is rendered; see symbolic/table.hpp.
template <class T>
struct symbolic_text;

/// A type that has a text of its own.
template <class T>
concept has_type_text = typed<T> || typed_mapping<T> || of_kind<T, kind::distribution>;

template <class T>
concept shows_part = of_kind<T, kind::view | kind::composite_view>;

template <style Style, has_type_text T>
constexpr void render_type(bounded_sink& sink) noexcept {
  if constexpr (own_mapping<T>) {
    mapping_text<std::remove_cv_t<T>>::template render_type<Style>(sink);
  } else if constexpr (of_kind<T, kind::distribution>) {
    put_phrase(sink, text_ref{T::detail_text()});
  } else if constexpr (requires { typename T::plain_type; }) {
    T::detail_form::template render_type<Style>(sink);
  } else {
    render<Style>(sink, access::pattern<T>());
  }
}

/// The room that one extent of at most `largest` may need, with the bytes that `write_digits` may overwrite.
[[nodiscard]] constexpr std::size_t extent_capacity(const style& format, std::int64_t largest, bool raw) noexcept {
  const bool clamped = !format.invalid.empty();
  bounded_sink digits;
  put_number(digits, clamped && format.max_extent < largest ? format.max_extent : largest);
  // A raw extent may have a sign, or one more digit because it is unsigned.
  const std::size_t width = digits.needed + (raw && !clamped ? 1 : 0);
  return larger(larger(width, digit_word_size), larger(format.unknown.size(), format.invalid.size()));
}

/// The room for up to `rank` dimensions of `width` characters; `more` says that further ones may follow.
[[nodiscard]] constexpr std::size_t list_capacity(const style& format, std::size_t rank, std::size_t width,
                                                  bool more) noexcept {
  if (!format.too_many.empty() && format.max_rank <= rank) {
    rank = format.max_rank;
    more = false;
  }
  const std::size_t separators = larger(rank + (more ? 1 : 0), 1) - 1;
  return larger(format.too_many.size(), format.open.size() + rank * width + separators * format.separator.size() +
                                            (more ? 3 : 0) + format.after_only.size() + format.close.size());
}

/// The text that a type fixes, with unknown extents for the rest.
template <style Style, has_type_text S>
[[nodiscard]] constexpr std::size_t pattern_text_size() noexcept {
  bounded_sink counter;
  render_type<Style, S>(counter);
  return counter.needed;
}

/// A view reads as its mapping; or if that is of a user's own type, as its shape.
template <shows_part View>
[[nodiscard]] constexpr auto shown_part(const View& v) noexcept {
  if constexpr (own_mapping<typename View::mapping_type>) {
    return v.mapping();
  } else {
    return v.shape();
  }
}

/// The longest text that a value of type `T` renders as.
template <style Style, class T>
[[nodiscard]] constexpr std::size_t text_capacity() noexcept {
  if constexpr (shows_part<T>) {
    return text_capacity<Style, decltype(detail::shown_part(std::declval<T>()))>();
  } else if constexpr (of_kind<T, kind::distribution>) {
    return T::detail_text().size();
  } else if constexpr (own_mapping<T>) {
    return mapping_text<T>::template capacity<Style>();
  } else if constexpr (symbolic_value<T>) {
    return symbolic_text<T>::template capacity<Style>();
  } else if constexpr (integer_range<T> && !shape_or_layout<T>) {
    using element = type_if<integer<element_of<T>>, element_of<T>, std::int64_t>;
    return list_capacity(Style, default_capacity, extent_capacity(Style, largest_index<element>, true), true);
  } else if constexpr (any_layout<T> && !typed<T>) {
    return T::capacity() * (max_name_size + 2);
  } else if constexpr (!typed<T>) {
    const std::size_t name = Style.names ? max_name_size + 1 : 0;
    return list_capacity(Style, T::capacity(), name + extent_capacity(Style, INT64_MAX, false), false);
  } else if constexpr (std::is_empty_v<T>) {
    return pattern_text_size<Style, T>();
  } else {
    return pattern_text_size<Style, T>() + digit_word_size +
           T::rank_dynamic() * extent_capacity(Style, largest_index<typename T::index_type>, false);
  }
}
}  // namespace dimlit::detail
