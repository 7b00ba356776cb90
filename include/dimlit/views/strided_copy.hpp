#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <type_traits>
#include <utility>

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

/// Rows of bytes, each as two chunks that may overlap. That is quicker than a loop or a call to the C library.
template <std::size_t Chunk>
void copy_chunks(const char* from, char* to, std::size_t size, copy_loop rows) noexcept {
  for (std::ptrdiff_t i = 0; size == Chunk && i != rows.extent; ++i) {
    DIMLIT_DETAIL_COPY_BYTES(to + i * rows.to, from + i * rows.from, Chunk);
  }
  for (std::ptrdiff_t i = 0; size != Chunk && i != rows.extent; ++i) {
    DIMLIT_DETAIL_COPY_BYTES(to + i * rows.to, from + i * rows.from, Chunk);
    DIMLIT_DETAIL_COPY_BYTES(to + i * rows.to + (size - Chunk), from + i * rows.from + (size - Chunk), Chunk);
  }
}

/// A template, so that only a program that copies compiles it.
template <class Char>
void copy_bytes(const Char* from, Char* to, std::size_t size, copy_loop rows) noexcept {
  if (size < 4) return size < 2 ? copy_chunks<1>(from, to, size, rows) : copy_chunks<2>(from, to, size, rows);
  if (size < 16) return size < 8 ? copy_chunks<4>(from, to, size, rows) : copy_chunks<8>(from, to, size, rows);
  if (size <= 64) return size < 32 ? copy_chunks<16>(from, to, size, rows) : copy_chunks<32>(from, to, size, rows);
  for (std::ptrdiff_t i = 0; i != rows.extent; ++i)
    DIMLIT_DETAIL_COPY_BYTES(to + i * rows.to, from + i * rows.from, size);
}

template <class From, class To>
concept copies_as_bytes = std::is_same_v<From, To> && !std::is_volatile_v<To> && std::is_trivially_copyable_v<To> &&
                          std::is_trivially_copy_assignable_v<To>;

/// Rows of `sizeof...(I)` elements, unrolled.
template <class From, class To, std::ptrdiff_t... I>
constexpr void copy_short_rows(const From* from, To* to, copy_loop row, copy_loop rows,
                               std::integer_sequence<std::ptrdiff_t, I...> /*places*/) {
  DIMLIT_DETAIL_UNROLL
  for (std::ptrdiff_t i = 0; i != rows.extent; ++i) {
    const From* const source = from + i * rows.from;
    To* const target = to + i * rows.to;
    (static_cast<void>(target[I * row.to] = source[I * row.from]), ...);
  }
}

template <class From, class To>
DIMLIT_DETAIL_INLINE constexpr void copy_row(const From* from, To* to, copy_loop row) {
  // With constant strides, the compiler can use vectors.
  const auto in_steps = [&](std::ptrdiff_t step) DIMLIT_DETAIL_INLINE {
    for (std::ptrdiff_t i = 0; i < row.extent; ++i) to[i] = from[i * step];
  };
  if (row.to == 1 && row.from == 1) return in_steps(1);
  if (row.to == 1 && row.from == -1) return in_steps(-1);
  if (row.to == 1 && row.from == 2) return in_steps(2);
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

/// The two innermost loops. If they transpose, it works in strips short enough that the source's cache lines stay
/// loaded until `rows` has used them up.
template <class From, class To>
constexpr void copy_plane(const From* from, To* to, copy_loop row, copy_loop rows, bool transposes) {
  if constexpr (copies_as_bytes<From, To>) {
    if (constexpr auto size = static_cast<std::ptrdiff_t>(sizeof(To));
        row.from == 1 && row.to == 1 && !std::is_constant_evaluated()) {
      return copy_bytes(reinterpret_cast<const char*>(from), reinterpret_cast<char*>(to),
                        static_cast<std::size_t>(row.extent * size), {rows.extent, rows.from * size, rows.to * size});
    }
  }
  if (row.extent == 2) return copy_short_rows(from, to, row, rows, std::make_integer_sequence<std::ptrdiff_t, 2>{});
  if (row.extent == 3) return copy_short_rows(from, to, row, rows, std::make_integer_sequence<std::ptrdiff_t, 3>{});
  if (row.extent == 4) return copy_short_rows(from, to, row, rows, std::make_integer_sequence<std::ptrdiff_t, 4>{});
  const std::ptrdiff_t strip = !transposes ? row.extent : rows.extent < 16 ? 512 : 64;
  for (std::ptrdiff_t start = 0; start < row.extent;) {
    const copy_loop part{row.extent - start < strip ? row.extent - start : strip, row.from, row.to};
    for (std::ptrdiff_t i = 0; i < rows.extent; ++i) {
      copy_row(from + start * row.from + i * rows.from, to + start * row.to + i * rows.to, part);
    }
    start += part.extent;
  }
}

/// Copies through `count` loops, none of them empty. There must be room for two more.
template <class From, class To>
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
    copy_plane(from, to, loops[0], loops[1], fastest != 0);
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
