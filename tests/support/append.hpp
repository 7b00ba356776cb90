#pragma once
#include <cstddef>
#include <dimlit/shape.hpp>
#include <string_view>

/// Appends what fits, through public names alone.
template <std::size_t Capacity>
constexpr void append_text(dimlit::fixed_string<Capacity>& text, std::string_view more) {
  char joined[Capacity + 1]{};
  std::size_t size = 0;
  for (const char c : text) joined[size++] = c;
  for (std::size_t i = 0; i < more.size() && size < Capacity; ++i) joined[size++] = more[i];
  text = joined;
}
