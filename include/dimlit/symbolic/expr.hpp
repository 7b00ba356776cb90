#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/hash.hpp>
#include <dimlit/errors/result.hpp>
#include <dimlit/symbolic/expressions/table.hpp>
#include <dimlit/symbolic/symbol_list.hpp>

namespace dimlit {
class condition_list;

namespace detail {
struct symbolic_access;

/// One sum of a stored shape, with the conditions that concern only its symbols.
constexpr void extract(cell_store& to, const stored_shape& from, sum_ref sum) noexcept {
  to.cells.at[0] = sum.is_constant() ? sum.constant() : dynamic;
  stored_writer out{to.cells.at, 1};
  if (!sum.is_constant()) out.put(sum);
  out.put_conditions_of(from, [&](symbol_ref symbol) { return mentions(sum, symbol.factor()); });
  to.size = out.size();
}
}  // namespace detail

/// Integers and symbols under `+`, `-`, `*`, floor division, remainder, `min` and `max`, in a canonical form.
/// It remembers the conditions on its symbols, but is compared and rendered without them.
class expr {
  // Templates come first, since clang cannot evaluate one that is defined after its use.

  template <class Operation>
  constexpr expr(const expr& a, const expr& b, Operation operation) {
    detail::symbolic_fault fault;
    detail::with_workspace([&](detail::workspace& work) {
      work.conditions.assume(a.stored());
      work.conditions.assume(b.stored());
      take(work, operation(work, a.sum_in(work), b.sum_in(work)));
      fault = work.fault;
      return !fault;
    });
    if (fault) detail::raise_error(detail::say(error{fault.code}) << fault);
  }

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    put_extent(sink, stored(), 0);
  }

 public:
  using detail_symbolic_tag = void;
  using detail_expression_tag = void;
  using detail_conditions_tag = void;

  constexpr expr() noexcept { set(0); }

  /// `dynamic` is no number, and raises.
  template <detail::integer_like Value>
  constexpr expr(Value value) {
    const detail::number given = value;
    if (given.too_large || given.value == dynamic) [[unlikely]] {
      detail::raise_error(given.too_large
                              ? error{errc::overflow, "a number in an expression overflows 64 bits"}
                              : error{errc::unknown_extent, "an expression cannot take a ?; write a symbol for it"});
    }
    set(given.value);
  }

  /// From text such as `past + 1`, which may end in conditions.
  template <detail::text_like Text>
  constexpr explicit expr(const Text& text) {
    if (error failure{detail::no_error}; !read(text, failure)) detail::raise_error(failure);
  }

  [[nodiscard]] constexpr bool is_constant() const noexcept { return store_.cells.at[0] != dynamic; }

  /// Its value, or `dynamic` if it has symbols.
  constexpr explicit operator std::int64_t() const noexcept { return store_.cells.at[0]; }

  /// The symbols that it has, or that its conditions have.
  [[nodiscard]] constexpr symbol_list symbol_names() const noexcept { return symbol_list{stored()}; }

  /// What it remembers of its symbols, and its text does not show.
  [[nodiscard]] constexpr condition_list conditions() const noexcept;

  [[nodiscard]] friend constexpr bool operator==(const expr& a, const expr& b) noexcept {
    if (a.is_constant() || b.is_constant()) return a.store_.cells.at[0] == b.store_.cells.at[0];
    return a.stored().sum(0) == b.stored().sum(0);
  }

  // These raise on overflow, past a limit, and for a divisor of 0. Division rounds down, as Python's `//` does.

  [[nodiscard]] friend constexpr expr operator+(const expr& a, const expr& b) {
    return {a, b, [](detail::workspace& work, auto x, auto y) { return work.sums.add(x, y); }};
  }
  [[nodiscard]] friend constexpr expr operator-(const expr& a, const expr& b) {
    return {a, b, [](detail::workspace& work, auto x, auto y) { return work.sums.subtract(x, y); }};
  }
  [[nodiscard]] friend constexpr expr operator*(const expr& a, const expr& b) {
    return {a, b, [](detail::workspace& work, auto x, auto y) { return work.sums.multiply(x, y); }};
  }
  [[nodiscard]] friend constexpr expr operator/(const expr& a, const expr& b) {
    return {a, b, [](detail::workspace& work, auto x, auto y) {
              return work.divisions.number_or_same(work.conditions.floor_quotient(x, y));
            }};
  }
  [[nodiscard]] friend constexpr expr operator%(const expr& a, const expr& b) {
    return {a, b, [](detail::workspace& work, auto x, auto y) { return work.conditions.floor_remainder(x, y); }};
  }
  [[nodiscard]] friend constexpr expr operator-(const expr& a) { return expr{} - a; }

  constexpr expr& operator+=(const expr& other) { return *this = *this + other; }
  constexpr expr& operator-=(const expr& other) { return *this = *this - other; }
  constexpr expr& operator*=(const expr& other) { return *this = *this * other; }

 private:
  friend detail::symbolic_access;
  friend detail::symbolic_text<expr>;
  friend constexpr expr(min)(const expr& a, const expr& b);
  friend constexpr expr(max)(const expr& a, const expr& b);
  friend constexpr result<expr> try_parse_expr(detail::text_ref text) noexcept;

  constexpr expr(const detail::stored_shape& from, detail::sum_ref sum) noexcept { extract(store_, from, sum); }

  [[nodiscard]] constexpr detail::stored_shape stored() const noexcept { return {store_.cells.at, 1}; }

  [[nodiscard]] constexpr detail::sum_ref sum_in(detail::workspace& work) const noexcept {
    return is_constant() ? work.sums.constant(store_.cells.at[0]) : stored().sum(0);
  }

  constexpr void set(std::int64_t value) noexcept {
    store_.cells.at[0] = value;
    store_.end_numbers(1);
  }

  constexpr void take(detail::workspace& work, detail::sum_ref sum) noexcept {
    store_.cells.at[0] = dynamic;
    if (!work.fault) store_.size = work.store(store_.cells.at, 1, &sum, false);
    if (detail::bounded_sink counter; !work.fault && store_.size > 128) {
      put<styles::named>(counter);
      detail::symbolic_table::check_text_size(work, counter);
    }
    if (work.fault) set(0);
  }

  [[nodiscard]] constexpr bool read(detail::text_ref text, error& failure) noexcept {
    return detail::with_workspace([&](detail::workspace& work) {
      detail::symbolic_reader in{work, text};
      const detail::sum_ref sum = in.read_expression();
      take(work, in.fault.cause == nullptr ? sum : work.sums.zero());
      return detail::symbolic_table::accept_text(in, work, text, failure);
    });
  }

  detail::cell_store store_;
};

// The brackets keep Windows' macros away.

/// The smaller of two expressions. Known bounds may decide it.
[[nodiscard]] constexpr expr(min)(const expr& a, const expr& b) {
  return {a, b, [](detail::workspace& work, auto x, auto y) { return work.conditions.least_of(x, y); }};
}

/// The larger of two expressions. Known bounds may decide it.
[[nodiscard]] constexpr expr(max)(const expr& a, const expr& b) {
  return {a, b, [](detail::workspace& work, auto x, auto y) { return work.conditions.greatest_of(x, y); }};
}

/// `parse_expr`, returning its error in place of raising it.
constexpr result<expr> try_parse_expr(detail::text_ref text) noexcept {
  result<expr> parsed;
  if (error failure{detail::no_error}; !parsed->read(text, failure)) parsed = failure;
  return parsed;
}

/// Reads an expression as ONNX exporters, SymPy, JAX and PyTorch print it.
[[nodiscard]] constexpr expr parse_expr(detail::text_ref text) { return expr{text.view()}; }

namespace detail {
/// The library's way into the private parts of its symbolic types.
struct symbolic_access {
  template <class T>
  [[nodiscard]] static constexpr T make(const auto&... arguments) {
    return T{arguments...};
  }

  template <class T>
  [[nodiscard]] static constexpr stored_shape stored(const T& value) noexcept {
    return value.stored();
  }

  template <class T>
  [[nodiscard]] static constexpr claim_ref claim(const T& value) noexcept {
    return value.claim();
  }

  [[nodiscard]] static constexpr cell_store& store(expr& value) noexcept { return value.store_; }

  /// Gives an `expr` its sum, or a `condition` its claim, with the workspace's conditions.
  template <class T, class Item>
  static constexpr void take(workspace& work, T& to, Item item) noexcept {
    to.take(work, item);
  }

  template <class T, class... Index>
  [[nodiscard]] static constexpr sum_ref sum_in(workspace& work, const T& value, Index... index) noexcept {
    return value.sum_in(work, index...);
  }

  /// The values of a typed shape's symbols, in alphabetical order.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr const auto& values(const auto& shape) noexcept {
    return shape.values();
  }
};

[[nodiscard]] constexpr std::uint64_t hash_cells(std::uint64_t mixed, const cell* first, const cell* last) noexcept {
  for (; first != last; ++first) mixed = mix_into(mixed, static_cast<std::uint64_t>(*first));
  return mixed;
}

/// What `job(workspace, made)` makes, or the workspace's fault after the name of the call.
template <class Made>
constexpr result<Made> try_in_workspace(const char* name, const auto& job) noexcept {
  result<Made> made;
  symbolic_fault fault;
  with_workspace([&](workspace& work) {
    job(work, *made);
    return !(fault = work.fault);
  });
  if (fault) made = say(error{fault.code}) << name << ": " << fault;
  return made;
}
}  // namespace detail
}  // namespace dimlit

/// Equal expressions hash alike, whatever their conditions.
template <>
struct std::hash<dimlit::expr> {
  [[nodiscard]] constexpr std::size_t operator()(const dimlit::expr& value) const noexcept {
    const dimlit::detail::stored_shape stored = dimlit::detail::symbolic_access::stored(value);
    return dimlit::detail::hash_cells(0, stored.cells, stored.sums().last) & SIZE_MAX;
  }
};
