#pragma once
#include <cstddef>
#include <dimlit/views/copy_plane.hpp>
#include <utility>

namespace dimlit::detail {
[[nodiscard]] constexpr std::ptrdiff_t magnitude(std::ptrdiff_t stride) noexcept {
  return stride < 0 ? -stride : stride;
}

/// Sorts loops so that the destination is written in order, innermost first, and joins those that continue one another.
/// Returns how many are left.
[[nodiscard]] constexpr std::size_t simplify(copy_loop* loops, std::size_t count) noexcept {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const copy_loop next = loops[i];
    if (next.extent == 1) continue;
    std::size_t place = kept++;
    for (; place > 0 && magnitude(loops[place - 1].to) >= magnitude(next.to); --place) loops[place] = loops[place - 1];
    loops[place] = next;
  }
  std::size_t joined = 0;
  for (std::size_t i = 0; i < kept; ++i) {
    copy_loop& last = loops[joined == 0 ? 0 : joined - 1];
    if (joined != 0 && loops[i].from - last.from == last.from * (last.extent - 1) &&
        loops[i].to - last.to == last.to * (last.extent - 1)) {
      last.extent *= loops[i].extent;
    } else {
      loops[joined++] = loops[i];
    }
  }
  return joined;
}

/// Copies through `count` loops, none of them empty. There must be room for two more.
template <likely_extents Likely, class From, class To>
constexpr void strided_copy(const From* from, To* to, copy_loop* loops, std::size_t count) {
  count = simplify(loops, count);
  while (count < 2) loops[count++] = {};
  std::size_t fastest = 0;
  for (std::size_t i = 1; i < count; ++i) {
    if (loops[i].from != 0 && magnitude(loops[i].from) < magnitude(loops[fastest].from)) fastest = i;
  }
  for (std::size_t i = fastest; i > 1; --i) std::swap(loops[i], loops[i - 1]);
  std::ptrdiff_t index[64];  // Each loop that is left at least doubles the size.
  for (std::size_t level = 2; level != count; ++level) index[level] = 0;
  for (std::size_t level = 0; level != count;) {
    copy_plane<Likely>(from, to, loops[0], loops[1], fastest != 0);
    for (level = 2; level != count && ++index[level] == loops[level].extent; ++level) {
      from -= (loops[level].extent - 1) * loops[level].from;
      to -= (loops[level].extent - 1) * loops[level].to;
      index[level] = 0;
    }
    if (level != count) {
      from += loops[level].from;
      to += loops[level].to;
    }
  }
}
}  // namespace dimlit::detail
