#pragma once
#include <dimlit/integrations/specifier.hpp>
#include <dimlit/shape.hpp>
#include <format>

// Formats shapes, layouts, mappings, fixed strings and errors with std::format. The style is the specifier: `{:mlir}`.

template <dimlit::detail::printable T>
struct std::formatter<T, char>
    : dimlit::detail::styled_formatter<std::formatter<std::string_view>, std::format_parse_context> {};

template <std::size_t Capacity>
struct std::formatter<dimlit::fixed_string<Capacity>, char>
    : dimlit::detail::text_formatter<std::formatter<std::string_view>> {};

template <>
struct std::formatter<dimlit::error, char> : dimlit::detail::text_formatter<std::formatter<std::string_view>> {};
