#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/symbolic/expressions/sums.hpp>

namespace dimlit::detail {
/// The `first_node` of a `shape_ref` whose extents are the start of a `stored_shape`.
inline constexpr int has_expressions = -2;

inline constexpr cell unbounded = INT64_MAX;

/// A stored symbol with its bounds. Its cells are: size, least, most, the factor.
struct symbol_ref {
  static constexpr cell cells_before_factor = 3;
  static constexpr cell explicit_one = -1;  ///< Stored for a `least` of 1 that is a condition.
  static constexpr cell relied_on_one = -2;

  const cell* cells;

  [[nodiscard]] constexpr factor_ref factor() const noexcept { return {cells + cells_before_factor}; }
  [[nodiscard]] constexpr cell least() const noexcept { return cells[1] < 0 ? 1 : cells[1]; }
  [[nodiscard]] constexpr cell most() const noexcept { return cells[2]; }

  /// It could be 0 until a rule ruled that out, so its `least` of 1 is a condition.
  [[nodiscard]] constexpr bool has_explicit_minimum() const noexcept { return cells[1] == explicit_one; }

  /// Its usual `least` of 1 has simplified an `expr`, which must remember it even if the symbol has cancelled.
  [[nodiscard]] constexpr bool is_relied_on() const noexcept { return cells[1] == relied_on_one; }
};

/// A symbolic shape without its names, borrowed. Its cells are:
///   the extents, with `dynamic` for each expression;
///   a sum for each of those;
///   size, count, the symbols in alphabetical order;
///   size, count, the facts, which are sums that are at least 0.
struct stored_shape {
  const cell* cells;
  std::size_t rank;

  constexpr stored_shape(const cell* first, std::size_t count) noexcept : cells(first), rank(count) {}
  constexpr stored_shape(const shape_ref& shape) noexcept : cells(shape.extents), rank(shape.rank) {}

  /// For an axis whose extent is `dynamic`.
  [[nodiscard]] constexpr sum_ref sum(std::size_t axis) const noexcept {
    const cell* found = cells + rank;
    for (std::size_t before = 0; before != axis; ++before) {
      if (cells[before] == dynamic) found += *found;
    }
    return {found};
  }

  [[nodiscard]] constexpr items<sum_ref> sums() const noexcept { return {cells + rank, after_sums()}; }

  [[nodiscard]] constexpr items<symbol_ref> symbols() const noexcept {
    const cell* const list = after_sums();
    return {list + header, list + *list};
  }
  [[nodiscard]] constexpr std::size_t symbol_count() const noexcept {
    return static_cast<std::size_t>(after_sums()[1]);
  }

  [[nodiscard]] constexpr items<sum_ref> facts() const noexcept {
    const cell* const list = symbols().last;
    return {list + header, list + *list};
  }

  /// The number of cells.
  [[nodiscard]] constexpr cell size() const noexcept { return facts().last - cells; }

  /// A shape of no dimensions that has the same symbols and facts.
  [[nodiscard]] constexpr stored_shape conditions() const noexcept { return {after_sums(), 0}; }

  /// Calls `visit` with a sum that is at least 0 for each bound but the usual ones, and for each fact.
  constexpr void for_each_condition(const auto& visit) const {
    for (const symbol_ref symbol : symbols()) {
      if (symbol.least() != 1 || symbol.has_explicit_minimum()) {
        visit(linear_sum{1, symbol.factor(), -symbol.least()}.sum());
      }
      if (symbol.most() != unbounded) visit(linear_sum{-1, symbol.factor(), symbol.most()}.sum());
    }
    for (const sum_ref fact : facts()) visit(fact);
  }

 private:
  [[nodiscard]] constexpr const cell* after_sums() const noexcept { return sum(rank).cells; }
};

[[nodiscard]] constexpr bool contains(items<sum_ref> sums, sum_ref wanted) noexcept {
  for (const sum_ref next : sums) {
    if (next == wanted) return true;
  }
  return false;
}

/// Writes what follows the extents of a `stored_shape`. It counts what does not fit.
class stored_writer {
 public:
  constexpr stored_writer(cell* cells, std::size_t rank) noexcept : cells_(cells), size_(static_cast<cell>(rank)) {}

  [[nodiscard]] constexpr cell size() const noexcept { return size_; }

  constexpr void put(sum_ref sum) noexcept { put_item(sum.cells); }

  constexpr void put_symbol(factor_ref symbol, cell least, cell most, bool has_explicit_minimum,
                            bool is_relied_on = false) noexcept {
    set(size_++, symbol_ref::cells_before_factor + symbol.size());
    set(size_++, least != 1             ? least
                 : has_explicit_minimum ? symbol_ref::explicit_one
                 : is_relied_on         ? symbol_ref::relied_on_one
                                        : 1);
    set(size_++, most);
    put_item(symbol.cells);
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
  constexpr void put_item(const cell* item) noexcept {
    if (*item <= max_stored_cells - size_) copy_item(cells_ + size_, item);
    size_ += *item;
    ++count_;
  }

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
