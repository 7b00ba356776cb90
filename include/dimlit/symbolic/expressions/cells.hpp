#pragma once
#include <cstddef>
#include <cstdint>

// Expressions lie in flat runs of 64-bit cells, so that they can be constants and need no heap. An item is a run that
// starts with its own size. sums.hpp says what the items mean.
namespace dimlit {
/// The most characters in a symbol.
inline constexpr std::size_t max_symbol_size = 63;

/// The most symbols in one symbolic shape, or in the operands of one call.
inline constexpr std::size_t max_symbols = 32;

/// The most conditions on a symbolic shape, not counting the bounds of single symbols.
inline constexpr std::size_t max_conditions = 32;

namespace detail {
using cell = std::int64_t;

inline constexpr cell max_monomials = 64;
inline constexpr cell max_operation_depth = 8;
inline constexpr cell max_alternatives = 16;  ///< Of one `min` or `max`.
inline constexpr cell max_stored_cells = 1024;

/// The cells of an item that come before its parts.
inline constexpr cell header = 2;

/// Items that follow one another, as a range. It is its own iterator, since the compiler pays for every call and copy
/// in a constant expression. For that reason too, the innermost loops of this folder step over plain pointers.
template <class Item>
struct items {
  const cell* first;
  const cell* last;

  [[nodiscard]] constexpr items begin() const noexcept { return *this; }
  [[nodiscard]] constexpr const cell* end() const noexcept { return last; }
  [[nodiscard]] constexpr bool operator!=(const cell* other) const noexcept { return first != other; }
  [[nodiscard]] constexpr Item operator*() const noexcept { return {first}; }
  constexpr void operator++() noexcept { first += *first; }

  [[nodiscard]] constexpr Item operator[](std::size_t index) const noexcept {
    const cell* found = first;
    for (; index != 0; --index) found += *found;
    return {found};
  }
};

/// Returns the end of the copy. The two may overlap if `to` comes first.
constexpr cell* copy_item(cell* to, const cell* item) noexcept {
  const cell size = *item;
  for (cell i = 0; i != size; ++i) to[i] = item[i];
  return to + size;
}

[[nodiscard]] constexpr bool same_item(const cell* a, const cell* b) noexcept {
  for (cell i = 0; i != *a; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

}  // namespace detail
}  // namespace dimlit
