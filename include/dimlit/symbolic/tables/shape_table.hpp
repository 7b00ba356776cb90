#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <dimlit/symbolic/tables/interner.hpp>
#include <dimlit/symbolic/values/bind.hpp>
#include <memory_resource>
#include <span>
#include <vector>

namespace dimlit {
/// A shape of a `shape_table`. They count from 0, in the order in which they were added.
enum class shape_id : std::uint32_t {};

/// A mapping of a `shape_table`, counted apart from its shapes.
enum class mapping_id : std::uint32_t {};

/// An expression of a `shape_table`, counted apart from its shapes.
enum class expr_id : std::uint32_t {};

/// Symbolic shapes, mappings and expressions, as ids of 4 bytes. Equal ones share an id. It stores each distinct
/// expression, list of names and set of conditions once.
class shape_table {
 public:
  shape_table() : shape_table(std::pmr::get_default_resource()) {}

  /// The resource must outlive the table.
  explicit shape_table(std::pmr::memory_resource* memory)
      : sums_(memory),
        names_(memory),
        conditions_(memory),
        shows_equalities_(memory),
        shapes_(memory),
        mappings_(memory),
        exprs_(memory) {}

  /// The id of a shape, which is added if the table has no equal one.
  shape_id add(const dyn_symbolic& shape) { return shape_id{add_to(shapes_, detail::access::ref(shape), {})}; }

  /// The id of a mapping, which is added if the table has no equal one.
  mapping_id add(const dyn_symbolic_mapping& mapping) {
    const detail::symbolic_table& from = detail::access::table(mapping);
    return mapping_id{add_to(mappings_, from.ref(), from.store.trailer(mapping.rank()))};
  }

  /// The id of an expression, which is added if the table has no equal one that has the same conditions.
  template <std::same_as<expr> Expression>
  expr_id add(const Expression& value) {
    const detail::name_table<1> unnamed;
    return expr_id{add_to(exprs_, without_names(detail::symbolic_access::stored(value), unnamed), {})};
  }

  /// How many distinct shapes it has.
  [[nodiscard]] std::size_t size() const noexcept { return shapes_.size(); }

  /// What was added. These raise for an id that the table has not given.
  [[nodiscard]] dyn_symbolic operator[](shape_id id) const {
    dyn_symbolic shape;
    restore(detail::access::table(shape), checked(shapes_, "shape", id));
    return shape;
  }

  [[nodiscard]] dyn_symbolic_mapping operator[](mapping_id id) const {
    dyn_symbolic_mapping mapping;
    restore(detail::access::table(mapping), checked(mappings_, "mapping", id));
    return mapping;
  }

  [[nodiscard]] expr operator[](expr_id id) const {
    expr value;
    restore(detail::symbolic_access::store(value), checked(exprs_, "expression", id), 1);
    return value;
  }

 private:
  friend class shape_values;

  /// The ids of a value's names, its conditions, its extents, and the sums of its trailer.
  using record = std::span<const std::uint32_t>;
  using records = detail::interner<std::uint32_t>;
  static constexpr std::size_t first_sum = 2;

  template <class Id>
  [[nodiscard]] static record checked(const records& all, const char* noun, Id id) {
    detail::check_list_index(noun, static_cast<std::size_t>(id), all.size());
    return all[static_cast<std::uint32_t>(id)];
  }

  std::uint32_t add_to(records& all, const detail::shape_ref& shape, detail::items<detail::sum_ref> trailer) {
    const detail::stored_shape stored = shape;
    std::uint32_t ids[first_sum + 2 * detail::default_capacity + 1];
    std::size_t count = 0;
    ids[count++] = add_names(shape);
    ids[count++] = add_conditions(stored.conditions());
    detail::items<detail::sum_ref> sums = stored.sums();
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const detail::cell number[] = {detail::header, shape.extents[axis]};
      ids[count++] = add_sum(number[1] == dynamic ? *sums : detail::sum_ref{number});
      if (number[1] == dynamic) ++sums;
    }
    for (const detail::sum_ref sum : trailer) ids[count++] = add_sum(sum);
    return all.add({ids, count});
  }

  std::uint32_t add_sum(detail::sum_ref sum) { return sums_.add({sum.cells, sum.cells + sum.size()}); }

  /// Each name ends in a comma.
  std::uint32_t add_names(const detail::shape_ref& shape) {
    char text[detail::default_capacity * (max_name_size + 1)];
    char* end = text;
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const detail::name_ref name = shape.name(axis);
      if (name) end = std::copy_n(name.text().data, name.text().size, end);
      *end++ = ',';
    }
    return names_.add({text, end});
  }

  /// Without the last cell, which is no part of a shape's value.
  std::uint32_t add_conditions(const detail::stored_shape& stored) {
    shows_equalities_.resize(conditions_.size() + std::size_t{1});
    shows_equalities_.back() = stored.shows_equalities();
    return conditions_.add({stored.cells, stored.choices().last});
  }

  [[nodiscard]] detail::sum_ref sum_at(std::uint32_t id) const noexcept { return {sums_[id].data()}; }

  void restore(detail::symbolic_table& to, record from) const noexcept {
    detail::shape_builder out = to.builder();
    const char* start = names_[from[0]].data();
    for (const char& next : names_[from[0]]) {
      if (next != ',') continue;
      out.push(0,
               start == &next ? detail::name_ref{} : detail::to_name(start, static_cast<std::size_t>(&next - start)));
      start = &next + 1;
    }
    to.names.commit(out);
    restore(to.store, from, out.rank);
  }

  void restore(detail::cell_store& to, record from, std::size_t rank) const noexcept {
    detail::cell* const cells = to.cells.at;
    detail::cell* end = cells + rank;
    for (std::size_t axis = 0; axis != rank; ++axis) {
      const detail::sum_ref sum = sum_at(from[first_sum + axis]);
      cells[axis] = sum.is_constant() ? sum.constant() : dynamic;
      if (!sum.is_constant()) end = detail::copy_item(end, sum.cells);
    }
    end = std::ranges::copy(conditions_[from[1]], end).out;
    *end++ = shows_equalities_[from[1]] ? 1 : 0;
    for (const std::uint32_t id : from.subspan(first_sum + rank)) end = detail::copy_item(end, sum_at(id).cells);
    to.size = end - cells;
  }

  detail::interner<detail::cell> sums_;
  detail::interner<char> names_;
  detail::interner<detail::cell> conditions_;
  std::pmr::vector<bool> shows_equalities_;  ///< For each of those, as it was first added.
  records shapes_;
  records mappings_;
  records exprs_;
};
}  // namespace dimlit
