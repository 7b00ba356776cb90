#pragma once

#include <cstddef>
#include <dimlit/mappings/measures.hpp>
#include <dimlit/mappings/operations/subscript.hpp>
#include <dimlit/symbolic/calls/arithmetic.hpp>
#include <dimlit/symbolic/dyn_symbolic.hpp>

namespace dimlit {
namespace detail {
/// A symbolic mapping as a rule reads it. It points into itself, so it is never copied.
struct symbolic_mapping_ref : mapping_ref {
  mode plain_modes[default_capacity];

  /// Each stride or origin that is no number goes on the workspace's stack.
  constexpr symbolic_mapping_ref(workspace& work, const symbolic_table& table) noexcept
      : mapping_ref{table.ref(), nullptr, table.names.rank} {
    modes = plain_modes;
    first_stored_node = static_cast<int>(work.sums.mark());
    std::size_t axis = 0;
    for (const sum_ref sum : table.store.trailer(rank)) {
      const bool is_number = sum.is_constant() || work.sums.keep(work.sums.mark(), sum).is_constant();
      origin = is_number ? sum.constant() : dynamic;
      if (axis != rank) plain_modes[axis] = {extents[axis], origin, static_cast<std::uint8_t>(axis), true};
      ++axis;
    }
  }

  symbolic_mapping_ref(const symbolic_mapping_ref&) = delete;
  symbolic_mapping_ref& operator=(const symbolic_mapping_ref&) = delete;
};

template <style Style>
constexpr void put_symbolic_mapping(bounded_sink& sink, const symbolic_table& table) noexcept {
  const shape_ref shape = table.ref();
  const items<sum_ref> trailer = table.store.trailer(shape.rank);
  if (!trailer[shape.rank].is(0)) {
    sum_writer{sink}.put_sum(trailer[shape.rank]);
    sink.put(" o ", 3);
  }
  value_of<Style.names> ? put_dimensions<styles::named>(sink, shape) : put_dimensions<style{}>(sink, shape);
  sink.put(":(", 2);
  for (std::size_t axis = 0; axis != shape.rank; ++axis) {
    if (axis != 0) sink.put(", ", 2);
    sum_writer{sink}.put_sum(trailer[axis]);
  }
  sink.put(')');
  put_conditions(sink, shape, " where ");
}
}  // namespace detail

/// A symbolic shape with a stride for each dimension and an origin, all expressions. `symbolic_packed` and
/// `symbolic_strided` make one. It renders as `(b, s):(s, 1)`, after `origin o` if that is not 0.
class dyn_symbolic_mapping {
  // It comes first, since clang cannot evaluate a template that is defined after its use.
  /// What `find(modes)` gives.
  template <class Find>
  [[nodiscard]] constexpr expr measure(const char* name, const Find& find) const {
    return detail::try_in_workspace<expr>(name,
                                          [&](detail::workspace& work, expr& made) {
                                            work.conditions.assume(stored());
                                            const detail::symbolic_mapping_ref whole{work, table_};
                                            error unused{detail::no_error};
                                            detail::rule_context<detail::symbolic_number> context{
                                                {work, nullptr}, name, {}, {}, &unused};
                                            const detail::mode_list<detail::symbolic_number> modes{context, whole};
                                            detail::symbolic_access::take(work, made, context.sum(find(modes)));
                                          })
        .value();
  }

 public:
  using detail_symbolic_tag = void;
  using detail_conditions_tag = void;
  static constexpr detail::kinds detail_kind = detail::kind::symbolic_mapping;
  using shape_type = dyn_symbolic;

  /// Of no dimensions.
  constexpr dyn_symbolic_mapping() noexcept {
    table_.store.cells.at[table_.store.size++] = detail::header;
    table_.store.cells.at[table_.store.size++] = 0;
  }

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return table_.names.rank; }

  /// The names, extents and conditions.
  [[nodiscard]] constexpr dyn_symbolic shape() const noexcept {
    dyn_symbolic made;
    detail::symbolic_table& to = detail::access::table(made);
    const detail::stored_shape from = stored();
    to.names = table_.names;
    to.store.assign(from.cells, from.sums().last - from.cells);
    detail::stored_writer out{to.store.cells.at, static_cast<std::size_t>(to.store.size)};
    out.put_conditions_of(from,
                          [&](detail::symbol_ref symbol) { return symbol.is_bounded() || from.uses(symbol.factor()); });
    to.store.size = out.size();
    return made;
  }

  /// The number of elements.
  [[nodiscard]] constexpr expr size() const { return shape().size(); }

  /// In elements.
  [[nodiscard]] constexpr expr_list strides() const noexcept {
    return detail::symbolic_access::make<expr_list>(table_, true);
  }

  /// The offset of the first element.
  [[nodiscard]] constexpr expr origin() const noexcept {
    return detail::symbolic_access::make<expr>(stored(), table_.store.trailer(rank())[rank()]);
  }

  /// What its symbols must meet.
  [[nodiscard]] constexpr condition_list conditions() const noexcept {
    return detail::symbolic_access::make<condition_list>(stored());
  }

  /// The symbols of its extents, strides, origin and conditions.
  [[nodiscard]] constexpr symbol_list symbol_names() const noexcept { return symbol_list{stored()}; }

  /// Whether the offsets are proved to be those of `symbolic_packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const {
    return measure("is_contiguous", [](const auto& modes) { return detail::contiguous_rule::counts_up(modes); }) == 1;
  }

  /// How many elements lie from the lowest offset to the highest, with those that lie between them and offset 0.
  [[nodiscard]] constexpr expr required_span_size() const {
    return measure("required_span_size", [](const auto& modes) {
      auto& context = modes.context;
      if (detail::contiguous_rule::counts_up(modes).is(1)) return count_elements(context, *modes.names, 0, modes.rank);
      // Without negative numbers it needs no `max`, which would not simplify away where an extent may be 0.
      bool only_rises = context.proves_at_least(modes.origin, 0);
      for (const auto& next : modes) only_rises = only_rises && context.proves_at_least(next.stride, 0);
      const detail::symbolic_number none = 0;
      const auto span =
          only_rises ? context.add(context.add(modes.origin, reach_of(modes, none, 0)), 1) : span_of(modes, none);
      detail::symbolic_number has_elements = 1;
      for (const auto& next : modes) has_elements = context.smaller(has_elements, next.extent);
      return context.multiply(span, has_elements);
    });
  }

  /// Drops a dimension: the first, or the one that `at` names. That the index is inside may become a condition.
  template <class Index>
    requires detail::one_index<Index> || std::is_same_v<Index, expr>
  [[nodiscard]] constexpr dyn_symbolic_mapping operator[](const Index& index) const {
    return detail::run<detail::deferred<detail::subscript_rule, Index>>({}, *this, index);
  }

  /// Compares names, expressions and conditions.
  [[nodiscard]] friend constexpr bool operator==(const dyn_symbolic_mapping& a,
                                                 const dyn_symbolic_mapping& b) noexcept {
    return a.table_ == b.table_;
  }

 private:
  friend detail::access;
  friend detail::symbolic_access;
  friend detail::symbolic_text<dyn_symbolic_mapping>;

  [[nodiscard]] constexpr detail::stored_shape stored() const noexcept { return table_.ref(); }

  template <style Style>
  constexpr void put(detail::bounded_sink& sink) const noexcept {
    detail::put_symbolic_mapping<Style>(sink, table_);
  }

  detail::symbolic_table table_;
};

/// A stride by name or position.
template <detail::axis_literal Axis, std::same_as<dyn_symbolic_mapping> Mapping>
[[nodiscard]] constexpr expr stride(const Mapping& mapping) {
  constexpr auto axis = Axis;
  return mapping.strides()[detail::axis_of(mapping.shape(), axis)];
}
}  // namespace dimlit

template <>
struct std::hash<dimlit::dyn_symbolic_mapping> {
  [[nodiscard]] constexpr std::size_t operator()(const dimlit::dyn_symbolic_mapping& value) const noexcept {
    const auto trailer = dimlit::detail::access::table(value).store.trailer(value.rank());
    return dimlit::detail::hash_cells(std::hash<dimlit::dyn_symbolic>{}(value.shape()), trailer.first, trailer.last) &
           SIZE_MAX;
  }
};
