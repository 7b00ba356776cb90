#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/symbolic/expressions/claims.hpp>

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

  /// Whether its bounds are a condition even where nothing else has the symbol.
  [[nodiscard]] constexpr bool is_bounded() const noexcept {
    return cells[1] > 1 || has_explicit_minimum() || most() != unbounded;
  }

  /// Its usual `least` of 1 has simplified an `expr`, which must remember it even if the symbol has cancelled.
  [[nodiscard]] constexpr bool is_relied_on() const noexcept { return cells[1] == relied_on_one; }
};

/// A symbolic shape without its names, borrowed. Its cells are:
///   the extents, with `dynamic` for each expression;
///   a sum for each of those;
///   size, count, the symbols in alphabetical order;
///   size, count, the facts, which are sums that are at least 0;
///   size, count, the choices, which are the claims that need `!=` or `or`;
///   1 if it `shows_equalities`, and otherwise 0.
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

  [[nodiscard]] constexpr items<claim_ref> choices() const noexcept {
    const cell* const list = facts().last;
    return {list + header, list + *list};
  }

  /// Whether two opposite conditions count as one `==`. It changes no meaning, and is off for what only `==` in a text
  /// has brought about, since such a text must keep the rendering that it has had.
  [[nodiscard]] constexpr bool shows_equalities() const noexcept { return *choices().last != 0; }

  /// The number of cells.
  [[nodiscard]] constexpr cell size() const noexcept { return choices().last + 1 - cells; }

  /// Whether an extent, a fact or a choice has this symbol.
  [[nodiscard]] constexpr bool uses(factor_ref symbol) const noexcept {
    return mentions(sums(), symbol) || mentions(facts(), symbol) || mentions(choices(), symbol);
  }

  /// A fact as it is shown.
  [[nodiscard]] constexpr claim_ref shown(sum_ref fact) const noexcept {
    for (const sum_ref other : facts()) {
      if (are_opposite(fact, other) && shows_equalities()) {
        return {relation::equal, fact.first_coefficient() > 0 ? fact : other};
      }
    }
    return {relation::at_least, fact};
  }

  /// A shape of no dimensions that has the same symbols and conditions.
  [[nodiscard]] constexpr stored_shape conditions() const noexcept { return {after_sums(), 0}; }

  /// Calls `visit` with a claim for each bound but the usual ones, for each fact and for each choice.
  constexpr void for_each_condition(const auto& visit) const {
    for (const symbol_ref symbol : symbols()) {
      const bool is_equality = symbol.least() == symbol.most() && !symbol.has_explicit_minimum() && shows_equalities();
      if (symbol.least() != 1 || symbol.has_explicit_minimum() || is_equality) {
        const linear_sum above{1, symbol.factor(), -symbol.least()};
        visit(claim_ref{is_equality ? relation::equal : relation::at_least, above.sum()});
      }
      if (symbol.most() != unbounded && !is_equality) {
        visit(claim_ref{relation::at_least, linear_sum{-1, symbol.factor(), symbol.most()}.sum()});
      }
    }
    for (const sum_ref fact : facts()) {
      if (const claim_ref claim = shown(fact); claim.first == fact.cells) visit(claim);
    }
    for (const claim_ref choice : choices()) visit(choice);
  }

 private:
  [[nodiscard]] constexpr const cell* after_sums() const noexcept { return sum(rank).cells; }
};

template <class Item>
[[nodiscard]] constexpr bool contains(items<Item> all, Item wanted) noexcept {
  for (const Item next : all) {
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

  constexpr void put(claim_ref claim) noexcept {
    if (claim.size() <= max_stored_cells - size_) copy_claim(cells_ + size_, claim);
    size_ += claim.size();
    ++count_;
  }

  constexpr void put_cell(cell value) noexcept { set(size_++, value); }

  /// Writes the list whose items `fill` puts.
  constexpr void put_list(const auto& fill) noexcept {
    const cell start = size_;
    size_ += header;
    count_ = 0;
    fill();
    set(start, size_ - start);
    set(start + 1, count_);
  }

  /// Those conditions of a shape that concern only the symbols that it `keeps`.
  constexpr void put_conditions_of(const stored_shape& from, const auto& keeps) noexcept {
    factor_ref dropped[max_symbols];
    std::size_t count = 0;
    put_list([&] {
      for (const symbol_ref symbol : from.symbols()) {
        keeps(symbol) ? put_symbol(symbol.factor(), symbol.least(), symbol.most(), symbol.has_explicit_minimum())
                      : void(dropped[count++] = symbol.factor());
      }
    });
    const auto put_own = [&](auto all) {
      put_list([&] {
        for (const auto next : all) {
          std::size_t place = 0;
          while (place != count && !mentions(next, dropped[place])) ++place;
          if (place == count) put(next);
        }
      });
    };
    put_own(from.facts());
    put_own(from.choices());
    put_cell(from.shows_equalities() ? 1 : 0);
  }

  /// What follows the symbols, if they have only their bounds.
  constexpr void put_no_facts() noexcept {
    put_list([] {});
    put_list([] {});
    put_cell(0);
  }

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

/// The cells of a `stored_shape`, and of any trailer that follows it, such as a mapping's strides. Copying touches only
/// those in use.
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
    out.put_no_facts();
    size = out.size();
  }

  [[nodiscard]] constexpr items<sum_ref> trailer(std::size_t rank) const noexcept {
    return {cells.at + stored_shape{cells.at, rank}.size(), cells.at + size};
  }

  /// For shapes of one rank. How they show equalities makes no difference.
  [[nodiscard]] constexpr bool is_same(const cell_store& other, std::size_t rank) const noexcept {
    const cell ignored = stored_shape{cells.at, rank}.size() - 1;
    bool are_equal = size == other.size;
    for (cell i = 0; are_equal && i != size; ++i) are_equal = i == ignored || cells.at[i] == other.cells.at[i];
    return are_equal;
  }
};
}  // namespace dimlit::detail
