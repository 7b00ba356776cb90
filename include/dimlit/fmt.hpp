#pragma once
#include <fmt/format.h>

#include <dimlit/integrations/specifier.hpp>
#include <dimlit/shape.hpp>

// Formats shapes, layouts, mappings, fixed strings and errors with fmt. The style is the specifier: `{:mlir}`.

template <dimlit::detail::printable T>
struct fmt::formatter<T, char>
    : dimlit::detail::styled_formatter<fmt::formatter<fmt::string_view>, fmt::format_parse_context> {};

template <std::size_t Capacity>
struct fmt::formatter<dimlit::fixed_string<Capacity>, char>
    : dimlit::detail::text_formatter<fmt::formatter<fmt::string_view>> {};

template <>
struct fmt::formatter<dimlit::error, char> : dimlit::detail::text_formatter<fmt::formatter<fmt::string_view>> {};

namespace dimlit {
template <auto Text, class Index>
class basic_symbolic;
class bindings;
class condition_list;
class expr_list;
}  // namespace dimlit

// fmt/ranges.h would otherwise offer a second formatter, for what it takes to be a tuple or a range.
FMT_BEGIN_NAMESPACE
template <class T>
struct is_tuple_like;

template <class Form, std::int64_t... Extents>
struct is_tuple_like<dimlit::basic_shape<Form, Extents...>> : std::false_type {};

template <auto Text, class Index>
struct is_tuple_like<dimlit::basic_symbolic<Text, Index>> : std::false_type {};

template <class T, class Char>
struct is_range;

template <>
struct is_range<dimlit::condition_list, char> : std::false_type {};

template <>
struct is_range<dimlit::bindings, char> : std::false_type {};

template <>
struct is_range<dimlit::expr_list, char> : std::false_type {};

template <std::size_t Capacity>
struct is_range<dimlit::fixed_string<Capacity>, char> : std::false_type {};
FMT_END_NAMESPACE
