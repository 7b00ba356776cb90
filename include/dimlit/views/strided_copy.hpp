#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <type_traits>

namespace dimlit::detail {
struct copy_loop {
  std::ptrdiff_t extent = 1;
  std::ptrdiff_t from = 0;  ///< The source's stride.
  std::ptrdiff_t to = 0;
};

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

template <class From, class To>
DIMLIT_DETAIL_INLINE constexpr void copy_row(const From* from, To* to, copy_loop row) {
  if (row.from == 1 && row.to == 1) {
    for (std::ptrdiff_t i = 0; i < row.extent; ++i) to[i] = from[i];
    return;
  }
  std::ptrdiff_t i = 0;
  if constexpr (std::is_trivially_copyable_v<From> && std::is_convertible_v<const From&, From>) {
    // Four loads before four stores, which compilers turn into one vector store.
    for (; row.to == 1 && i + 4 <= row.extent; i += 4) {
      const From four[] = {from[i * row.from], from[(i + 1) * row.from], from[(i + 2) * row.from],
                           from[(i + 3) * row.from]};
      to[i] = four[0];
      to[i + 1] = four[1];
      to[i + 2] = four[2];
      to[i + 3] = four[3];
    }
  }
  for (; i < row.extent; ++i) to[i * row.to] = from[i * row.from];
}

/// Transposes in strips short enough that the source's cache lines stay loaded until `across` has used them up.
template <class From, class To>
constexpr void copy_plane(const From* from, To* to, copy_loop row, copy_loop across) {
  const std::ptrdiff_t strip = across.extent == 1 ? row.extent : across.extent < 16 ? 512 : 64;
  for (std::ptrdiff_t start = 0; start < row.extent;) {
    const copy_loop part{row.extent - start < strip ? row.extent - start : strip, row.from, row.to};
    for (std::ptrdiff_t i = 0; i < across.extent; ++i) {
      copy_row(from + start * row.from + i * across.from, to + start * row.to + i * across.to, part);
    }
    start += part.extent;
  }
}

/// Copies through `Rank` loops, none of them empty.
template <std::size_t Rank, class From, class To>
constexpr void strided_copy(const From* from, To* to, copy_loop (&loops)[Rank + 2]) {
  std::size_t count = simplify(loops, Rank);
  if (count == 0) loops[count++] = {};
  std::size_t fastest = 0;
  for (std::size_t i = 1; i < count; ++i) {
    if (loops[i].from != 0 && magnitude(loops[i].from) < magnitude(loops[fastest].from)) fastest = i;
  }
  copy_loop across;
  if (fastest != 0) {
    across = loops[fastest];
    loops[fastest] = {};
  }
  std::ptrdiff_t index[Rank + 2]{};
  for (std::size_t level = 0; level != count;) {
    copy_plane(from, to, loops[0], across);
    for (level = 1; level != count && ++index[level] == loops[level].extent; ++level) {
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
