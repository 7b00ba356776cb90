#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/compare.hpp>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/shapes/try_make.hpp>
#include <dimlit/symbolic/condition_list.hpp>
#include <dimlit/symbolic/expr_list.hpp>
#include <optional>
#include <span>

namespace dimlit {
namespace detail {
template <class T>
concept typed_symbolic = any_shape<T> && requires { typename T::plain_type; };

/// Fills a table that has its names with expressions. If the answer is false, `failure` says why.
[[nodiscard]] constexpr bool store_expressions(symbolic_table& table, const expr_range auto& extents,
                                               error& failure) noexcept {
  const std::size_t count = std::size(extents);
  if (count != table.names.rank) {
    failure = say(error{errc::rank_mismatch}) << "got " << counted{count, "extent"} << " for the "
                                              << counted{table.names.rank, "name"} << " " << table.ref().layout();
    return false;
  }
  const bool has_words = table.names.has_words;
  return with_workspace([&](workspace& work) {
    shape_builder out = table.builder();
    out.rank = count;
    out.has_words = has_words;
    sum_ref sums[default_capacity]{};
    detail::assume_each(work, extents);
    for (std::size_t axis = 0; axis != count; ++axis) {
      out.extents[axis] = dynamic;
      sums[axis] = detail::nth_sum(work, extents, axis);
      if (work.conditions.require(sums[axis])) continue;
      failure = say(error{errc::negative_extent}) << "negative extent " << sum_text{sums[axis]} << " at axis " << axis;
      return false;
    }
    table.commit(work, out, sums, INT64_MAX);
    if (work.fault) failure = say(error{work.fault.code}) << work.fault;
    return !work.fault;
  });
}

[[nodiscard]] constexpr bool store_symbolic(symbolic_table& table, error& failure,
                                            const expr_range auto& extents) noexcept {
  if (std::size(extents) > default_capacity) {
    failure = say(error{errc::limit_exceeded}) << too_many_dimensions{std::size(extents), default_capacity};
    return false;
  }
  table.names.rank = static_cast<std::uint8_t>(std::size(extents));
  return detail::store_expressions(table, extents, failure);
}

[[nodiscard]] constexpr bool store_symbolic(symbolic_table& table, error& failure, const names_like auto& names,
                                            const expr_range auto& extents) noexcept {
  if (!detail::store_names(table.names, detail::names_of(names))) {
    failure = explain_names<default_capacity>(detail::names_of(names));
    return false;
  }
  return detail::store_expressions(table, extents, failure);
}

template <any_shape S>
[[nodiscard]] constexpr bool store_symbolic(symbolic_table& table, error& failure, const S& other) noexcept {
  if constexpr (typed_symbolic<S>) {
    const shape_ref from = S::detail_form::expressions();
    table.names.assign(from);
    table.store.assign(from.extents, stored_shape{from}.size());
    return true;
  } else {
    const auto from = access::ref(other);
    if (from.rank > default_capacity) {
      failure = say(error{errc::limit_exceeded}) << too_many_dimensions{from.rank, default_capacity};
    } else if (from.unknowns_among(from.rank) != 0) {
      failure = say(error{errc::unknown_extent}) << from << " has a ?, where a symbolic shape needs a symbol";
    } else {
      table.names.assign(from);
      table.store.assign(from.extents, static_cast<cell>(from.rank));
      table.store.end_numbers(from.rank);
    }
    return failure.code() == no_error;
  }
}
}  // namespace detail

/// A shape of up to 16 dimensions whose extents are expressions, chosen at run time or in a constant expression, with
/// the conditions on its symbols. It holds no values. Where a plain shape is wanted, each expression reads as `?`.
class dyn_symbolic : public detail::bases::run_time_names<dyn_symbolic> {
  // It comes first, since clang cannot evaluate a template that is defined after its use.
  template <class... Arguments>
  constexpr void store(const Arguments&... arguments) {
    if (error failure{detail::no_error}; !detail::store_symbolic(table_, failure, arguments...))
      detail::raise_error(failure);
  }

 public:
  using detail_shape_tag = void;
  using detail_symbolic_tag = void;
  static constexpr detail::kinds detail_kind = detail::kind::dyn_symbolic;
  using index_type = std::int64_t;

  constexpr dyn_symbolic() noexcept {}  // NOLINT(modernize-use-equals-default): `{}` must not zero the storage

  /// An expression that may be negative adds the condition that it is not.
  constexpr dyn_symbolic(std::initializer_list<expr> values) { store(values); }

  template <detail::expr_range Extents>
  constexpr explicit dyn_symbolic(const Extents& values) {
    store(values);
  }

  template <detail::names_like Names, detail::expr_range Extents = std::initializer_list<expr>>
  constexpr dyn_symbolic(const Names& names, const Extents& values) {
    store(names, values);
  }

  /// From the expressions of a typed symbolic shape, or from a plain shape whose extents are all known.
  template <any_shape Other>
    requires(!detail::is_placeholder<Other>)
  constexpr dyn_symbolic(const Other& other) {
    store(other);
  }

  /// The most dimensions that it can hold.
  [[nodiscard]] static constexpr std::size_t capacity() noexcept { return detail::default_capacity; }

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return table_.names.rank; }

  /// How many extents are not plain numbers.
  [[nodiscard]] constexpr std::size_t rank_dynamic() const noexcept { return ref().unknowns_among(rank()); }

  /// The number of elements.
  [[nodiscard]] constexpr expr size() const {
    expr product = 1;
    for (std::size_t axis = 0; axis != rank(); ++axis) product *= extent(axis);
    return product;
  }

  /// With `dynamic` for each expression.
  [[nodiscard]] constexpr std::span<const index_type> extents() const noexcept DIMLIT_DETAIL_BORROWS {
    return {table_.store.cells.at, rank()};
  }

  /// The names alone.
  [[nodiscard]] constexpr dyn_layout layout() const noexcept {
    dyn_layout names;
    detail::access::table(names) = table_.names;
    return names;
  }

  /// An extent by name or position. It raises if there is none.
  template <detail::axis_like Axis>
  [[nodiscard]] constexpr expr operator[](const Axis& axis) const {
    return extent(detail::axis_of(*this, axis));
  }

  /// An extent by name or position. It raises if there is none.
  template <detail::axis_like Axis>
  [[nodiscard]] constexpr expr at(const Axis& axis) const {
    return (*this)[axis];
  }

  /// `dynamic` for an expression.
  template <detail::axis_like Axis>
  [[nodiscard]] constexpr std::int64_t static_extent(const Axis& axis) const {
    return table_.store.cells.at[detail::axis_of(*this, axis)];
  }

  /// A name's extent, if there is one.
  [[nodiscard]] constexpr std::optional<expr> find(detail::text_ref text) const {
    const auto axis = index_of(text);
    if (!axis) return std::nullopt;
    return extent(*axis);
  }

  /// The extents as expressions.
  [[nodiscard]] constexpr expr_list exprs() const noexcept {
    return detail::symbolic_access::make<expr_list>(table_, false);
  }

  /// The symbols of its extents and conditions.
  [[nodiscard]] constexpr symbol_list symbol_names() const noexcept { return symbol_list{ref()}; }

  /// What its symbols must meet.
  [[nodiscard]] constexpr condition_list conditions() const noexcept {
    return detail::symbolic_access::make<condition_list>(detail::stored_shape{ref()});
  }

  /// Compares names, expressions and conditions.
  [[nodiscard]] friend constexpr bool operator==(const dyn_symbolic& a, const dyn_symbolic& b) noexcept {
    return a.table_ == b.table_;
  }

  /// No expression equals a `?`.
  template <detail::dynamic_shape S>
    requires(!std::is_same_v<S, dyn_symbolic>)
  [[nodiscard]] friend constexpr bool operator==(const dyn_symbolic& a, const S& b) noexcept {
    return a.rank_dynamic() == 0 && a.conditions().empty() && detail::equal_refs(a.ref(), detail::access::ref(b));
  }

 private:
  friend detail::access;
  friend detail::symbolic_text<dyn_symbolic>;

  [[nodiscard]] constexpr detail::shape_ref ref() const noexcept { return table_.ref(); }

  [[nodiscard]] constexpr expr extent(std::size_t axis) const {
    const detail::stored_shape stored = ref();
    if (stored.cells[axis] != dynamic) return stored.cells[axis];
    return detail::symbolic_access::make<expr>(stored, stored.sum(axis));
  }

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    detail::put_symbolic<Style>(sink, ref());
  }

  detail::symbolic_table table_;
};

/// `parse_symbolic`, returning its error in place of raising it.
constexpr result<dyn_symbolic> try_parse_symbolic(detail::text_ref text) noexcept {
  result<dyn_symbolic> parsed;
  if (error failure{detail::no_error}; !detail::access::table(*parsed).read(text, INT64_MAX, failure)) parsed = failure;
  return parsed;
}

/// Reads extents such as `[batch, past + seq, 64] where past >= 0`. A bare identifier is a symbol, and `S=` names an
/// axis.
[[nodiscard]] constexpr dyn_symbolic parse_symbolic(detail::text_ref text) { return try_parse_symbolic(text).value(); }

namespace detail {
template <class... Arguments>
constexpr result<dyn_symbolic> try_make_symbolic(const Arguments&... arguments) noexcept {
  result<dyn_symbolic> made;
  if (error failure{no_error}; !detail::store_symbolic(access::table(*made), failure, arguments...)) made = failure;
  return made;
}

template <class T>
concept any_symbolic = typed_symbolic<T> || std::is_same_v<T, dyn_symbolic>;

/// The expressions of either kind of symbolic shape. They last as long as it does.
template <any_symbolic S>
[[nodiscard]] constexpr shape_ref expressions_of([[maybe_unused]] const S& shape) noexcept {
  if constexpr (typed_symbolic<S>) {
    return S::detail_form::expressions();
  } else {
    return access::ref(shape);
  }
}

/// `compatible`, where a shape has expressions: whether making each pair of extents equal leaves the conditions
/// possible.
template <class Lazy>
[[nodiscard]] constexpr bool compatible_expressions(const shape_ref& a, const shape_ref& b) noexcept {
  return with_workspace([&](workspace& work) {
    for (const shape_ref* shape : {&a, &b}) {
      if (shape->first_node == has_expressions) work.conditions.assume(*shape);
    }
    bool is_possible = compatible_refs(a, b);
    const auto is_open = [](const shape_ref& shape, std::size_t axis) {
      return shape.extents[axis] == dynamic && shape.first_node != has_expressions;
    };
    const auto extent = [&](const shape_ref& shape, std::size_t axis) {
      return shape.extents[axis] == dynamic ? stored_shape{shape}.sum(axis) : work.sums.constant(shape.extents[axis]);
    };
    // A second pass, since a later dimension may settle the symbols of an earlier one.
    for (std::size_t step = 0; is_possible && step != 2 * a.rank; ++step) {
      const std::size_t axis = step % a.rank;
      if (is_open(a, axis) || is_open(b, axis)) continue;
      const cell start = work.sums.mark();
      const sum_ref gap = work.forms.simplified(work.sums.subtract(extent(a, axis), extent(b, axis)));
      is_possible = work.conditions.require(gap) && work.conditions.require(work.sums.scale(gap, -1));
      work.sums.release(start);
    }
    if (is_possible) work.finish();
    return is_possible && work.fault.code != errc::invalid_argument;
  });
}
}  // namespace detail

// Each takes what the constructor of `dyn_symbolic` takes, and returns the error in place of raising it.

/// A `dyn_symbolic` from expressions, or the error that its constructor would raise.
template <std::same_as<dyn_symbolic> S, detail::expr_range Extents = std::initializer_list<expr>>
constexpr result<S> try_make(const Extents& extents) noexcept {
  return detail::try_make_symbolic(extents);
}

/// A `dyn_symbolic` from names and expressions, or the error that its constructor would raise.
template <std::same_as<dyn_symbolic> S, detail::names_like Names,
          detail::expr_range Extents = std::initializer_list<expr>>
constexpr result<S> try_make(const Names& names, const Extents& extents) noexcept {
  return detail::try_make_symbolic(names, extents);
}

/// A `dyn_symbolic` from another shape, or the error that its constructor would raise.
template <std::same_as<dyn_symbolic> S, any_shape Other>
constexpr result<S> try_make(const Other& other) noexcept {
  if constexpr (std::is_same_v<Other, S>) {
    return other;
  } else {
    return detail::try_make_symbolic(other);
  }
}

}  // namespace dimlit

/// A shape that has only numbers hashes as a `dyn_shape` does.
template <>
struct std::hash<dimlit::dyn_symbolic> {
  [[nodiscard]] constexpr std::size_t operator()(const dimlit::dyn_symbolic& value) const noexcept {
    const dimlit::detail::shape_ref shape = dimlit::detail::access::ref(value);
    const auto sums = dimlit::detail::stored_shape{shape}.sums();
    return dimlit::detail::hash_cells(dimlit::detail::hash_dimensions<void>(shape), sums.first, sums.last) & SIZE_MAX;
  }
};
