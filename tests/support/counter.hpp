#pragma once
#include <cstddef>

/// A handle with no storage: each element is its own offset.
struct counter {
  std::ptrdiff_t first = 0;

  constexpr std::ptrdiff_t operator[](std::ptrdiff_t offset) const { return first + offset; }
  constexpr counter operator+(std::ptrdiff_t offset) const { return {first + offset}; }
};
