#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/support/compiler.hpp>
#include <type_traits>
#include <utility>

// The two innermost loops of a copy. Where a case passes constants for what it has just compared, that is so that the
// compiler can use vectors.
namespace dimlit::detail {
struct copy_loop {
  std::ptrdiff_t extent = 1;
  std::ptrdiff_t from = 0;  ///< The source's stride.
  std::ptrdiff_t to = 0;
};

/// Rows of bytes, each as two chunks that may overlap. That is quicker than a loop or a call to the C library.
template <std::size_t Chunk>
void copy_chunks(const char* from, char* to, std::size_t size, copy_loop rows) noexcept {
  const auto whole = [&](std::ptrdiff_t from_step, std::ptrdiff_t to_step) DIMLIT_DETAIL_INLINE_LAMBDA {
    DIMLIT_DETAIL_HOT_LOOP
    for (std::ptrdiff_t i = 0; i != rows.extent; ++i)
      DIMLIT_DETAIL_COPY_BYTES(to + i * to_step, from + i * from_step, Chunk);
  };
  constexpr auto step = static_cast<std::ptrdiff_t>(Chunk);
  if (vectorises_loops && size == Chunk && rows.from == -step && rows.to == step) return whole(-step, step);
  if (size == Chunk) return whole(rows.from, rows.to);
  for (std::ptrdiff_t i = 0; i != rows.extent; ++i) {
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

/// A set of the extents from 2 to 4, as bits. Only those that a copy is likely to meet get all their cases compiled.
using likely_extents = unsigned;

/// Rows of `sizeof...(I)` elements, unrolled.
template <likely_extents Likely, class From, class To, std::ptrdiff_t... I>
constexpr void copy_short_rows(const From* from, To* to, copy_loop row, copy_loop rows,
                               std::integer_sequence<std::ptrdiff_t, I...> /*places*/) {
  const auto run = [&](std::ptrdiff_t from_step, std::ptrdiff_t to_step, std::ptrdiff_t from_row, std::ptrdiff_t to_row)
                       DIMLIT_DETAIL_INLINE_LAMBDA {
                         DIMLIT_DETAIL_HOT_LOOP
                         for (std::ptrdiff_t i = 0; i != rows.extent; ++i) {
                           (static_cast<void>(to[i * to_row + I * to_step] = from[i * from_row + I * from_step]), ...);
                         }
                       };
  if constexpr (constexpr std::ptrdiff_t size = sizeof...(I); vectorises_loops && (Likely >> size & 1) != 0) {
    const bool fills = row.to == 1 && rows.to == size;
    if (fills && rows.from == 1) return run(row.from, 1, 1, size);
    if (fills && row.from == -1 && rows.from == size) return run(-1, 1, size, size);
    if (row.from == 1 && rows.from == size && rows.to == 1) return run(1, row.to, size, 1);
  }
  run(row.from, row.to, rows.from, rows.to);
}

template <class From, class To>
DIMLIT_DETAIL_INLINE constexpr void copy_row(const From* from, To* to, copy_loop row) {
  const auto in_steps = [&](std::ptrdiff_t step) DIMLIT_DETAIL_INLINE_LAMBDA {
    DIMLIT_DETAIL_HOT_LOOP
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
  DIMLIT_DETAIL_UNROLL
  for (; i < row.extent; ++i) to[i * row.to] = from[i * row.from];
}

/// If the loops transpose, it works in strips short enough that the source's cache lines stay
/// loaded until `rows` has used them up.
template <likely_extents Likely, class From, class To>
constexpr void copy_plane(const From* from, To* to, copy_loop row, copy_loop rows, bool transposes) {
  if constexpr (copies_as_bytes<From, To>) {
    if (constexpr auto size = static_cast<std::ptrdiff_t>(sizeof(To));
        row.from == 1 && row.to == 1 && !std::is_constant_evaluated()) {
      return copy_bytes(reinterpret_cast<const char*>(from), reinterpret_cast<char*>(to),
                        static_cast<std::size_t>(row.extent * size), {rows.extent, rows.from * size, rows.to * size});
    }
  }
  if (transposes && row.extent > 4 && (rows.extent == 2 || (vectorises_loops && rows.extent <= 4)))
    std::swap(row, rows);
  if (row.extent == 2)
    return copy_short_rows<Likely>(from, to, row, rows, std::make_integer_sequence<std::ptrdiff_t, 2>{});
  if (row.extent == 3)
    return copy_short_rows<Likely>(from, to, row, rows, std::make_integer_sequence<std::ptrdiff_t, 3>{});
  if (row.extent == 4)
    return copy_short_rows<Likely>(from, to, row, rows, std::make_integer_sequence<std::ptrdiff_t, 4>{});
  const std::ptrdiff_t strip = !transposes ? row.extent : rows.extent < 16 ? 512 : 64;
  for (std::ptrdiff_t start = 0; start < row.extent;) {
    const copy_loop part{row.extent - start < strip ? row.extent - start : strip, row.from, row.to};
    for (std::ptrdiff_t i = 0; i < rows.extent; ++i) {
      copy_row(from + start * row.from + i * rows.from, to + start * row.to + i * rows.to, part);
    }
    start += part.extent;
  }
}
}  // namespace dimlit::detail
