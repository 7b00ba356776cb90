#pragma once
#include <cstddef>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/symbolic/reasoning/assumptions.hpp>

namespace dimlit::detail {
/// The `first_node` of a `shape_ref` whose extents are the start of a `stored_shape`.
inline constexpr int has_expressions = -2;

/// A symbolic shape without its names, borrowed. Its cells are
///   the extents, with `dynamic` for each expression;
///   a sum for each of those;
///   size, count, and for each symbol: size, least, most, the factor; `least` is -1 for a 1 that
///   `has_explicit_minimum`; size, count, and the facts.
struct stored_shape {
  const cell* cells;
  std::size_t rank;

  constexpr stored_shape(const cell* first, std::size_t count) noexcept : cells(first), rank(count) {}
  constexpr stored_shape(const shape_ref& shape) noexcept : cells(shape.extents), rank(shape.rank) {}

  /// For an axis whose extent is `dynamic`.
  [[nodiscard]] constexpr const cell* sum(std::size_t axis) const noexcept {
    const cell* found = cells + rank;
    for (std::size_t before = 0; before != axis; ++before) {
      if (cells[before] == dynamic) found += *found;
    }
    return found;
  }

  [[nodiscard]] constexpr const cell* symbols() const noexcept { return sum(rank); }
  [[nodiscard]] constexpr const cell* facts() const noexcept {
    const cell* const before = symbols();
    return before + *before;
  }
  [[nodiscard]] constexpr cell size() const noexcept { return facts() - cells + *facts(); }

  /// Calls `visit(factor, least, most)`, in alphabetical order.
  constexpr void for_each_symbol(const auto& visit) const {
    const cell* const all = symbols();
    for (const cell* next = all + header; next != all + *all; next += *next) {
      visit(next + 3, next[1] < 0 ? 1 : next[1], next[2]);
    }
  }

  /// For a factor that `for_each_symbol` gave.
  [[nodiscard]] static constexpr bool has_explicit_minimum(const cell* symbol) noexcept { return symbol[-2] < 0; }

  constexpr void for_each_fact(const auto& visit) const {
    const cell* const all = facts();
    for (const cell* next = all + header; next != all + *all; next += *next) visit(next);
  }

  /// Calls `visit` with a sum that is at least 0 for each bound but the usual ones, and for each fact.
  constexpr void for_each_condition(const auto& visit) const {
    for_each_symbol([&](const cell* symbol, cell least, cell most) {
      if (least != 1 || has_explicit_minimum(symbol)) visit(bound{symbol, 1, -least}.sum);
      if (most != unbounded) visit(bound{symbol, -1, most}.sum);
    });
    for_each_fact(visit);
  }

  /// `times * symbol + plus`.
  struct bound {
    // NOLINTNEXTLINE(modernize-use-default-member-init): it is made of the constructor's arguments
    cell sum[2 * header + sizeof(symbol_cells) / sizeof(cell)];

    constexpr bound(const cell* symbol, cell times, cell plus) noexcept
        : sum{2 * header + *symbol, plus, header + *symbol, times} {
      copy_item(sum + 2 * header, symbol);
    }
  };
};

/// Writes what follows the extents of a `stored_shape`. It counts what does not fit.
class stored_writer {
 public:
  constexpr stored_writer(cell* cells, std::size_t rank) noexcept : cells_(cells), size_(static_cast<cell>(rank)) {}

  [[nodiscard]] constexpr cell size() const noexcept { return size_; }

  constexpr void put(const cell* item) noexcept {
    if (*item <= max_stored_cells - size_) copy_item(cells_ + size_, item);
    size_ += *item;
    ++count_;
  }

  constexpr void put_symbol(const cell* symbol, cell least, cell most, bool has_explicit_minimum) noexcept {
    set(size_++, 3 + *symbol);
    set(size_++, least == 1 && has_explicit_minimum ? -1 : least);
    set(size_++, most);
    put(symbol);
  }

  /// Writes the list whose items `fill` puts.
  constexpr void put_list(const auto& fill) noexcept {
    const cell start = size_;
    size_ += header;
    count_ = 0;
    fill();
    set(start, size_ - start);
    set(start + 1, count_);
  }

 private:
  constexpr void set(cell place, cell value) noexcept {
    if (place < max_stored_cells) cells_[place] = value;
  }

  cell* cells_;
  cell size_;
  cell count_ = 0;
};

/// The cells of a `stored_shape`. Copying touches only those in use.
struct cell_store {
  plain_array<cell, max_stored_cells> cells;
  cell size = 0;

  constexpr cell_store() noexcept {
    if (std::is_constant_evaluated()) cells = {};  // A constant must be initialised throughout.
  }
  constexpr cell_store(const cell_store& other) noexcept : cell_store() { assign(other.cells.at, other.size); }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each cell survives it
  constexpr cell_store& operator=(const cell_store& other) noexcept {
    assign(other.cells.at, other.size);
    return *this;
  }

  constexpr void assign(const cell* from, cell count) noexcept {
    size = count;
    for (cell i = 0; i != count; ++i) cells.at[i] = from[i];
  }

  /// For extents that have been written, of which none is an expression.
  constexpr void end_numbers(std::size_t rank) noexcept {
    stored_writer out{cells.at, rank};
    out.put_list([] {});
    out.put_list([] {});
    size = out.size();
  }
};
}  // namespace dimlit::detail
