#pragma once
#include <cstddef>
#include <dimlit/errors/compile_error.hpp>
#include <dimlit/syntax/to_string.hpp>

namespace dimlit {
namespace detail {
/// Writes a text with a value in place of each `{}`, and returns how many of those it has.
constexpr std::size_t put_formatted(bounded_sink& sink, text_ref text, const auto&... values) noexcept {
  std::size_t fields = 0;
  for (std::size_t at = 0; at != text.size; ++at) {
    if (text.data[at] != '{' || at + 1 == text.size || text.data[at + 1] != '}') {
      sink.put(text.data[at]);
      continue;
    }
    [[maybe_unused]] std::size_t place = 0;
    [[maybe_unused]] const auto put = [&](const auto& value) {
      if constexpr (text_like<decltype(value)>) {
        put_phrase(sink, text_ref{value});
      } else {
        put_phrase(sink, number{value});
      }
    };
    ((place++ == fields ? put(values) : void()), ...);
    ++fields;
    ++at;
  }
  return fields;
}

template <auto Text, auto... Values>
constexpr error explain_fields() {
  bounded_sink ignored;
  const std::size_t fields = put_formatted(ignored, Text, Values...);
  if (fields == sizeof...(Values)) return error{no_error};
  return say<decltype(Text)>(error{errc::invalid_argument})
         << "formatted: " << quoted{Text, '"'} << " has " << counted{fields, "field"} << " but got "
         << counted{sizeof...(Values), "value"};
}

template <auto Text, auto... Values>
[[nodiscard]] constexpr auto format_text(placeholder /*checked*/) noexcept {
  if constexpr (explain_fields<Text, Values...>().code() != no_error) {
    return fixed_string<0>{};
  } else {
    constexpr std::size_t size = [] {
      bounded_sink counter;
      put_formatted(counter, Text, Values...);
      return counter.needed;
    }();
    fixed_string<size> whole;
    bounded_sink sink = sink_after(whole);
    put_formatted(sink, Text, Values...);
    set_length(whole, sink.finish());
    return whole;
  }
}

/// It points to a type of this namespace either way, so that `refuse` is found.
template <explainer Explain, bool = Explain().code() != no_error>
inline constexpr const placeholder* mistake_if_any = nullptr;
template <explainer Explain>
inline constexpr auto* mistake_if_any<Explain, true> = mistake<Explain>;

template <class T>
concept field_value = integer_like<std::remove_cv_t<T>> || text_like<T>;
}  // namespace detail

/// A text with each `{}` replaced by an integer or a `fixed_string`, for wherever a literal goes:
/// `shape<formatted<"S=?, H={}, D={}", Heads, D>>`. `dynamic` becomes `?`.
template <detail::literal Text, auto... Values>
  requires(detail::field_value<decltype(Values)> && ...)
inline constexpr auto formatted =
    detail::format_text<Text, Values...>(refuse(detail::mistake_if_any<detail::explain_fields<Text, Values...>>));
}  // namespace dimlit
