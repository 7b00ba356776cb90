#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/basic_distribution.hpp>
#include <dimlit/mappings/operations/partition.hpp>
#include <dimlit/support/arithmetic.hpp>
#include <dimlit/views/vectors/aligned.hpp>

// (S=3, M=128, N=128) shared out by a distribution of (M=32, N=16) is (S=3, M=4, N=8, values...).
namespace dimlit {
namespace detail {
/// For each dimension of a distribution's tile, the axis of a shape that has its name.
struct tile_axes {
  std::size_t at[max_distribution_rank]{};

  constexpr tile_axes(auto& context, const shape_ref& shape, const factor_table& table) noexcept {
    for (std::size_t axis = 0; axis != table.tile.rank; ++axis) {
      at[axis] = shape.find(table.tile.name(axis));
      if (at[axis] != not_found) continue;
      context.fail(errc::unknown_name) << "the distribution is of a tile " << table.tile.ref() << ", but " << shape
                                       << " has no " << table.tile.name(axis);
    }
  }
};

/// Appends the values' dimensions.
constexpr void append_values(auto& context, const shape_ref& shape, const factor_table& table) noexcept {
  const shape_ref values = table.values();
  for (std::size_t axis = 0; axis != values.rank; ++axis) {
    if (context.append(context.at(values, axis))) continue;
    context.fail(errc::repeated_name) << shape << " already has the name " << values.name(axis) << " of the values "
                                      << values << "; rename one";
  }
}

/// Adds the modes of `count` indices of a dimension that lie `step` apart to the current one. Unless they end where a
/// block does, the offsets of two such runs would not add up.
template <class Number, std::size_t... Room>
constexpr void extend_by_steps(mode_list<Number, Room...>& out, const mode_list<Number>& modes, std::size_t axis,
                               std::int64_t step, std::int64_t count) noexcept {
  mode_list<Number> piece{out.context};
  push_steps<Number>(piece, modes, axis, step, count, modes.is_empty());
  if (piece.current.is_padded) refuse_nested(modes, axis);
  piece.close();
  if (!out.context.failed()) out.extend(piece, 0);
}

/// Adds a dimension for each of a distribution's values. `step_of(factor)` is how far a factor steps along its axis.
template <class Number>
constexpr void push_values(mode_list<Number>& out, const mode_list<Number>& modes, const factor_table& table,
                           const std::size_t* axes, auto step_of) noexcept {
  for (std::size_t holder = 1; holder != table.holders.rank && !out.context.failed(); ++holder) {
    for (const tile_factor* after = table.end(); after != table.begin(); --after) {
      const tile_factor& next = after[-1];
      if (next.holder == holder && next.extent != 1)
        extend_by_steps(out, modes, axes[next.axis], step_of(next), next.extent);
    }
    out.coalesce();
    out.close();
  }
}

struct distributed_shape_rule : gives_shape {
  static constexpr const char* name = "partition";
  static constexpr kinds then_takes = kind::distribution;
  using on_mappings = struct distributed_mapping_rule;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const factor_table& table,
                              const input_number& id) noexcept {
    share(context, shape, table);
    static_cast<void>(thread(context, table, id));
  }

  template <class Number>
  static constexpr void share(rule_context<Number>& context, const shape_ref& shape,
                              const factor_table& table) noexcept {
    static_cast<void>(tile_axes{context, shape, table});
    const shape_ref tile = table.tile.ref();
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const dimension<Number> whole = context.at(shape, axis);
      const std::size_t twin = table.tile.find(whole.name);
      context.append(
          {twin == not_found ? whole.extent : divide_exactly(context, whole, context.at(tile, twin)), whole.name});
    }
    append_values(context, shape, table);
  }

  template <class Number>
  static constexpr Number thread(rule_context<Number>& context, const factor_table& table,
                                 const input_number& given) noexcept {
    Number id = context.input(given.given.saturated(), given.node);
    if (context.is_index(id, table.threads())) return id;
    context.fail(errc::out_of_bounds) << "thread " << given << " is not among the " << table.threads() << " that hold "
                                      << table.tile.ref();
    return 0;
  }
};

struct distributed_mapping_rule : gives_submapping {
  static constexpr const char* name = "partition";
  static constexpr kinds then_takes = kind::distribution;
  static constexpr bool only_cuts = true;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, const factor_table& table,
                              const input_number& given) noexcept {
    distributed_shape_rule::share(context, mapping, table);
    const Number id = distributed_shape_rule::thread(context, table, given);
    if (context.failed()) return;
    const tile_axes axes{context, mapping, table};
    const Number empty = modes.is_empty();
    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      const std::size_t twin = table.tile.find(mapping.name(axis));
      if (twin == not_found) {
        out.extend(modes, axis);
      } else if (const Number repeats = context.result_extent(axis); repeats.is(1)) {
        out.push(1, 0);
      } else {
        push_steps<Number>(out, modes, axis, table.tile.extents[twin], repeats, empty);
      }
      out.close();
    }
    push_values(out, modes, table, axes.at, [](const tile_factor& next) { return next.step; });

    const factor_table joined = coalesced_factors(table);
    for (std::size_t axis = 0; axis != table.tile.rank && !context.failed(); ++axis) {
      Number first = 0;
      for (const tile_factor& next : joined) {
        if (next.holder != the_thread || next.axis != axis) continue;
        if (modes.is_nested(axes.at[axis])) check_steps(modes, axes.at[axis], next.step);
        const Number digit = context.remainder(context.divide_down(id, next.weight), next.extent);
        first = context.add_within(first, context.multiply_within(digit, next.step, INT64_MAX), INT64_MAX);
      }
      out.origin = context.add_within(out.origin, offset_along(modes, axes.at[axis], context.select(empty, 0, first)),
                                      context.largest());
    }
    if (modes.swizzle.is_on() && !context.failed())
      out.origin = context.with_only_bits(out.origin, thread_bits(modes, joined, axes));
  }

 private:
  /// The bits that a thread's offset may have: all, unless each factor sets bits of its own.
  template <class Number>
  static constexpr std::int64_t thread_bits(const mode_list<Number>& modes, const factor_table& table,
                                            const tile_axes& axes) noexcept {
    std::int64_t bits = 0;
    for (const tile_factor& next : table) {
      if (next.holder != the_thread || next.axis == copies) continue;
      const Number stride = modes.outer(axes.at[next.axis]).stride;
      const std::int64_t top = saturating_multiply(stride.value(), next.step * next.extent);
      if (modes.is_nested(axes.at[next.axis]) || !stride.known() || top <= 0 || !is_power_of_two(top)) return -1;
      if ((bits & (top - top / next.extent)) != 0) return -1;
      bits |= top - top / next.extent;
    }
    return bits;
  }

  template <class Number>
  static constexpr void check_steps(const mode_list<Number>& modes, std::size_t axis, std::int64_t step) noexcept {
    mode_list<Number> unused{modes.context};
    push_inner_steps(unused, modes, axis, step);
  }
};

struct fragment_rule : gives_shape {
  static constexpr const char* name = "fragment";
  static constexpr kinds takes = kind::typed_shape;
  static constexpr kinds then_takes = kind::distribution;

  static constexpr void apply(auto& context, const shape_ref& shape, const factor_table& table) noexcept {
    if (shape.unknowns_among(shape.rank) != 0)
      context.fail(errc::unknown_extent) << "registers need static extents, but " << shape << " has a ?";
    distributed_shape_rule::share(context, shape, table);
  }
};

template <class T, class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto zeroed_fragment([[maybe_unused]] S shape) noexcept {
  if constexpr (is_placeholder<S>) {
    return shape;
  } else {
    return array<T, keeps_alignment<S>>{};
  }
}
}  // namespace detail

/// An array of zeros, in the shape of one thread's share of a static shape. Its views keep its alignment.
template <class T, detail::any_operand S, detail::any_operand Distribution>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto fragment(DIMLIT_DETAIL_IN(S) shape,
                                                           DIMLIT_DETAIL_IN(Distribution) d) noexcept {
  return detail::zeroed_fragment<T>(detail::run<detail::fragment_rule>({}, shape, d));
}
}  // namespace dimlit
