#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/memory/accesses.hpp>
#include <dimlit/distributions/memory/row_layout.hpp>

// Hopper's copy engine and `wgmma` share three swizzles. Each XORs the number of a 16-byte vector in a row of 32, 64 or
// 128 bytes with the bits of the address that count 128 bytes.
namespace dimlit {
namespace detail {
/// A pattern has so many rows.
inline constexpr std::int64_t pattern_rows = 8;

/// For rows of 16 bytes it is none.
[[nodiscard]] constexpr xor_swizzle hardware_swizzle(std::int64_t row_bytes, std::int64_t element_bits) noexcept {
  const int bits = bit_width(row_bytes / max_access_bytes) - 1;
  return bits == 0 ? xor_swizzle{} : xor_swizzle{bits, bit_width(8 * max_access_bytes / element_bits) - 1, 3};
}

/// The bytes in a row of a mapping's swizzle, which must be one that the hardware has. With none, they are 16.
constexpr std::int64_t swizzled_row_bytes(auto& context, const mapping_ref& mapping,
                                          std::int64_t element_bits) noexcept {
  const std::int64_t bytes = max_access_bytes << smaller(mapping.swizzle.bits, 3);
  if (!mapping.swizzle.is_on() || mapping.swizzle == hardware_swizzle(bytes, element_bits)) return bytes;
  const int base = hardware_swizzle(32, element_bits).base;
  context.fail(errc::invalid_argument) << "the hardware lacks the swizzle of " << with_modes{mapping}
                                       << "; for these elements it has Sw<1," << base << ",3>, Sw<2," << base
                                       << ",3> and Sw<3," << base << ",3>";
  return max_access_bytes;
}

struct swizzled_tile_rule : gives_row_layout {
  static constexpr const char* name = "swizzled_tile";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const shape_ref& shape,
                              const input_number& element_bits) noexcept {
    const access_width vector = widest_access(context, element_bits);
    if (!accept(context, shape)) return;
    const dimension<Number> row = context.at(shape, shape.rank - 1);
    if (vector.bits() != 8 * max_access_bytes || row.extent.is(0) || row.extent.value() % vector.vector != 0) {
      context.fail(errc::not_divisible) << row << " must be whole vectors of 16 bytes, but an element has "
                                        << vector.element_bits << " bits";
      return;
    }
    const std::int64_t vectors = power_of_two_in(row.extent.value() / vector.vector, 8);
    const std::int64_t block = vectors * vector.vector;
    if (shape.rank > 1 && !row.extent.is(block) && shape.extents[shape.rank - 2] % pattern_rows != 0) {
      context.fail(errc::not_divisible) << row << " lies in blocks of " << block << ", so the number of rows must be "
                                        << "a multiple of " << pattern_rows;
    }
    row_layout{block, block, hardware_swizzle(vectors * max_access_bytes, vector.element_bits)}.give(out, shape);
  }
};
}  // namespace detail

namespace nvidia {
/// The layout that the copy engine writes and `wgmma` reads, with the widest swizzle that divides the last dimension.
template <class T, detail::any_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto swizzled_tile(DIMLIT_DETAIL_IN(S) shape) {
  return detail::run<detail::swizzled_tile_rule>({}, shape, detail::element_bits_of<T>{});
}

/// `swizzled_tile`, returning its error in place of raising it.
template <class T, detail::any_operand S>
constexpr auto try_swizzled_tile(DIMLIT_DETAIL_IN(S) shape) {
  return detail::try_run<detail::swizzled_tile_rule>(shape, detail::element_bits_of<T>{});
}
}  // namespace nvidia
}  // namespace dimlit
