#pragma once
#include <dimlit/dimlit.hpp>

/// A square in Z order: the bits of a row and a column take turns in the offset.
template <int Bits>
struct morton {
  [[nodiscard]] constexpr auto shape() const { return dimlit::shape<"Y, X", int>{1 << Bits, 1 << Bits}; }
  [[nodiscard]] constexpr int required_span_size() const { return 1 << 2 * Bits; }

  constexpr int operator()(int y, int x) const {
    int offset = 0;
    for (int bit = 0; bit != Bits; ++bit) offset |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return offset;
  }
};
