#pragma once
#include <cmath>
#include <cstdint>

/// IEEE 754's binary16, as much of CUDA's `half` as the examples use.
class half {
 public:
  half() = default;

  half(float value) {
    const int sign = std::signbit(value) ? 0x8000 : 0;
    int exponent = 0;
    static_cast<void>(std::frexp(value, &exponent));
    exponent = value == 0 || exponent < -13 ? -13 : exponent;
    // The leading 1 of a normal number adds to the exponent, as does rounding up to the next power of two.
    const float fraction = std::nearbyint(std::ldexp(std::fabs(value), 11 - exponent));
    const int size = std::isnan(value)           ? 0x7E00
                     : std::fabs(value) >= 65520 ? 0x7C00
                                                 : ((exponent + 13) << 10) + static_cast<int>(fraction);
    bits_ = static_cast<std::uint16_t>(sign | size);
  }

  operator float() const {
    const int exponent = bits_ >> 10 & 31;
    const int fraction = bits_ & 1023;
    const float size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                       : exponent == 0 ? std::ldexp(static_cast<float>(fraction), -24)
                                       : std::ldexp(static_cast<float>(fraction + 1024), exponent - 25);
    return (bits_ & 0x8000) != 0 ? -size : size;
  }

 private:
  std::uint16_t bits_;
};

struct alignas(4) half2 {
  half x;
  half y;
};

// NOLINTNEXTLINE(readability-identifier-naming, bugprone-reserved-identifier): CUDA's name
inline half2 __floats2half2_rn(float x, float y) { return {x, y}; }
