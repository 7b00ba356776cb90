#pragma once
#include <cstddef>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/errors/error.hpp>
#include <dimlit/support/fixed_string.hpp>
#include <dimlit/support/sinks.hpp>
#include <dimlit/syntax/render.hpp>
#include <dimlit/syntax/style.hpp>
#include <dimlit/syntax/text_capacity.hpp>
#include <span>

namespace dimlit {
namespace detail {
template <class T>
concept printable =
    shape_or_layout<T> || own_mapping<T> || symbolic_value<T> || shows_part<T> || of_kind<T, kind::distribution>;

template <class T>
concept renderable = printable<T> || integer_range<T>;

template <style Style, renderable T>
DIMLIT_DETAIL_INLINE constexpr void render_value(auto& sink, const T& value, std::size_t most_raw) noexcept {
  if constexpr (shows_part<T>) {
    detail::render_value<Style>(sink, detail::shown_part(value), most_raw);
  } else if constexpr (of_kind<T, kind::distribution>) {
    put_phrase(sink, text_ref{T::detail_text()});
  } else if constexpr (symbolic_value<T>) {
    symbolic_text<T>::template render<Style>(sink, value);
  } else if constexpr (any_layout<T>) {
    render_layout(sink, access::ref(value));
  } else if constexpr (any_shape<T>) {
    const auto shape = access::ref(value);
    render<Style>(sink, shape.extents, shape.rank, &shape);
  } else if constexpr (own_mapping<T>) {
    mapping_text<T>::template render<Style>(sink, value);
  } else {
    render<Style>(sink, std::data(value), std::size(value), nullptr, most_raw);
  }
}

template <style Style, renderable T>
[[nodiscard]] constexpr fixed_string<text_capacity<Style, T>()> render_to_string(const T& value) noexcept {
  fixed_string<text_capacity<Style, T>()> whole;
  unchecked_sink sink{writable_chars(whole)};
  render_value<Style>(sink, value, default_capacity);
  set_length(whole, static_cast<std::size_t>(sink.end - whole.data()));
  return whole;
}

template <style Style, class S>
[[nodiscard]] constexpr auto pattern_text() noexcept {
  if constexpr (is_placeholder<S>) {
    return S{};
  } else {
    fixed_string<pattern_text_size<Style, S>()> whole;
    bounded_sink sink = sink_after(whole);
    render_type<Style, S>(sink);
    set_length(whole, sink.finish());
    return whole;
  }
}

template <class T>
concept message_part =
    renderable<T> || text_like<T> || integer_like<T> || std::is_same_v<T, char> || std::is_same_v<T, error>;

/// The room that `message` gives a string whose type does not say how long it is.
inline constexpr std::size_t loose_text_capacity = 256;

template <style Style, message_part T>
[[nodiscard]] constexpr std::size_t part_capacity() noexcept {
  if constexpr (is_placeholder<T>) {
    return 0;
  } else if constexpr (renderable<T>) {
    return text_capacity<Style, T>();
  } else if constexpr (std::is_array_v<T>) {
    return std::extent_v<T>;
  } else if constexpr (requires(T text) { detail::sink_after(text); }) {
    return T::capacity();
  } else if constexpr (std::is_same_v<T, error>) {
    return error::max_message_size;
  } else {
    return text_like<T> ? loose_text_capacity : max_digits;
  }
}

template <style Style, message_part T>
constexpr void put_part(bounded_sink& sink, const T& part) noexcept {
  if constexpr (is_placeholder<T>) {
    return;
  } else if constexpr (renderable<T>) {
    render_value<Style>(sink, part, default_capacity);
  } else if constexpr (std::is_same_v<T, error>) {
    sink.put(part.message().data(), part.message().size());
  } else if constexpr (text_like<T>) {
    const text_ref text = part;
    sink.put(text.data, text.size);
  } else if constexpr (std::is_same_v<T, char>) {
    sink.put(part);
  } else {
    put_number(sink, part);
  }
}
}  // namespace detail

/// The text of a typed shape's, layout's or mapping's type, with static storage. Under nvcc, device code must copy it
/// to a constexpr variable first.
template <detail::has_type_text S, style Style = styles::named>
inline constexpr auto text = detail::pattern_text<Style, S>();

/// Renders a shape, layout, mapping or raw range of integers, or a view's mapping. The capacity comes from the type,
/// and holds any valid value.
template <style Style = styles::named, detail::renderable T = detail::number_list>
[[nodiscard]] constexpr auto to_string(const T& value) noexcept {
  if constexpr (detail::has_type_text<T> && std::is_empty_v<T>) {
    constexpr auto fixed = detail::pattern_text<Style, T>();
    return fixed;
  } else {
    return detail::render_to_string<Style>(value);
  }
}

/// What `write` returns.
struct write_result {
  std::size_t needed;  ///< The size of the whole text, not counting its NUL.
  bool truncated;
};

/// Renders into a buffer without passing its end. A buffer that is not empty ends in NUL, and a cut in `...`.
template <style Style = styles::named, detail::renderable T = detail::number_list>
constexpr write_result write(detail::deferred<std::span<char>, T> buffer, const T& value) noexcept {
  detail::bounded_sink sink{buffer.data(), buffer.empty() ? 0 : buffer.size() - 1};
  if constexpr (!detail::is_placeholder<T>) detail::render_value<Style>(sink, value, SIZE_MAX);
  if (!buffer.empty()) sink.finish();
  return {sink.needed, sink.needed > sink.capacity};
}

/// Joins text, integers, shapes, layouts, mappings, raw ranges and errors.
template <style Style = styles::named, detail::message_part... Parts>
[[nodiscard]] constexpr auto message(const Parts&... parts) noexcept {
  fixed_string<(detail::part_capacity<Style, Parts>() + ... + 0)> whole;
  detail::bounded_sink sink = detail::sink_after(whole);
  (detail::put_part<Style>(sink, parts), ...);
  detail::set_length(whole, sink.finish());
  return whole;
}

/// Says what to pass.
template <style Style = styles::named, detail::of_kind<detail::kind::pointer> Wrong>
constexpr auto to_string(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"to_string", detail::kind::with_shape, Wrong>);
}

/// Says what to pass.
template <style Style = styles::named, detail::of_kind<detail::kind::pointer> Wrong>
constexpr auto write(detail::deferred<std::span<char>, Wrong> /*buffer*/, const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"write", detail::kind::with_shape, Wrong>);
}

/// Says what to pass.
template <style Style = styles::named, class... Parts>
  requires((detail::kinds_of<Parts...> & detail::kind::pointer) != 0)
constexpr auto message(const Parts&... /*parts*/) noexcept {
  return refuse(detail::wrong_operand < "message", detail::kind::operand & ~detail::kind::pointer, Parts... >);
}
}  // namespace dimlit
