#pragma once
#include <cuda.h>

#include <cstdint>
#include <cstring>

// Where Hopper's copy engine and wgmma find each element, by the rules of cuda.h and of the matrix descriptor, and with
// none of dimlit.
namespace hopper {
/// The number of a 16-byte chunk within its span is XORed with the address's count of 128 bytes.
inline std::uint64_t swizzled(std::uint64_t address, std::uint64_t span) {
  return address ^ address / 128 % (span / 16) * 16;
}

/// Calls `visit(shared, global)` for each element of a box, and returns its bytes. `global` is null past an edge.
inline std::uint64_t for_each_in_box(const CUtensorMap& map, std::uint64_t shared, const int* start,
                                     const auto& visit) {
  std::uint64_t count = 1;
  for (unsigned i = 0; i != map.rank; ++i) count *= map.box[i];
  for (std::uint64_t nth = 0; nth != count; ++nth) {
    std::uint64_t offset = 0;
    bool is_inside = true;
    for (std::uint64_t i = 0, rest = nth; i != map.rank && is_inside; rest /= map.box[i++]) {
      const std::int64_t index = start[i] + static_cast<std::int64_t>(rest % map.box[i]);
      is_inside = index >= 0 && static_cast<std::uint64_t>(index) < map.extents[i];
      offset += is_inside ? static_cast<std::uint64_t>(index) * map.strides[i] : 0;
    }
    visit(swizzled(shared + nth * map.element_bytes, map.swizzle_bytes), is_inside ? map.address + offset : nullptr);
  }
  return count * map.element_bytes;
}

/// The shared address of an operand's element: `other` is its M or N.
inline std::uint64_t operand_address(std::uint64_t descriptor, bool is_transposed, std::uint64_t element_bytes,
                                     std::uint64_t other, std::uint64_t k) {
  const std::uint64_t start = (descriptor & 0x3FFF) * 16;
  const std::uint64_t leading = (descriptor >> 16 & 0x3FFF) * 16;
  const std::uint64_t stride = (descriptor >> 32 & 0x3FFF) * 16;
  const std::uint64_t spans[] = {16, 128, 64, 32};
  const std::uint64_t span = spans[descriptor >> 62];
  const std::uint64_t byte = (is_transposed ? other : k) * element_bytes;
  const std::uint64_t row = is_transposed ? k : other;
  const bool swaps = is_transposed && span == 16;
  return swizzled(start + byte % span + row % 8 * span + byte / span * (swaps ? stride : leading) +
                      row / 8 * (swaps ? leading : stride),
                  span);
}
}  // namespace hopper
