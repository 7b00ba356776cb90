#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/operations/nested_axis.hpp>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/syntax/read_shape.hpp>

namespace dimlit {
namespace detail {
struct partition_rule : gives_submapping {
  static constexpr const char* name = "partition";
  static constexpr kinds then_takes = kind::mapping | kind::distribution;
  static constexpr bool only_cuts = true;

  /// A row-major grid, as text.
  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& /*mapping*/,
                              const mode_list<Number>& modes, text_ref text, const input_number& id) noexcept {
    std::int64_t extents[Number::most_axes];
    name_key keys[Number::most_axes];
    name_word words[Number::most_axes];
    shape_builder grid{extents, keys, words, Number::most_axes};
    const text_fault fault = read_shape<Number>(text.data, text.size, grammar::shape, grid);
    if (fault.cause != nullptr) return context.fail(fault, text);
    const shape_ref shape = grid.ref();
    mode_list<Number> threads{context};
    threads.names = &shape;
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      threads.push_plain(larger(extents[axis], 0),
                         shape_ref{extents + axis + 1, {}, {}, shape.rank - axis - 1}.known_product());
    }
    share(out, modes, threads, id);
  }

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& /*mapping*/,
                              const mode_list<Number>& modes, const mapping_ref& threads,
                              const input_number& id) noexcept {
    share(out, modes, mode_list<Number>{context, threads}, id);
  }

 private:
  template <class Number>
  static constexpr void share(mode_list<Number>& out, const mode_list<Number>& modes, const mode_list<Number>& threads,
                              const input_number& given) noexcept {
    rule_context<Number>& context = out.context;
    const shape_ref& shape = *modes.names;
    const shape_ref& grid = *threads.names;
    if (!check_grid(threads)) return;
#if defined(DIMLIT_DETAIL_STRICT_PARTITION)
    bool is_shared_out = grid.rank == 0;
    for (std::size_t axis = 0; axis != grid.rank; ++axis) is_shared_out |= shape.find(grid.name(axis)) != not_found;
    if (!is_shared_out) {
      context.fail(errc::unknown_name) << shape << " has no name of the grid " << grid
                                       << ", so each thread would get it all";
    }
#endif
    Number id = context.input(given.given.saturated(), given.node);
    if (!context.is_index(id, grid.known_product())) {
      context.fail(errc::out_of_bounds) << "thread " << given << " is not in the grid " << grid;
      return;
    }
    const Number empty = modes.is_empty();
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const std::size_t across = shape.name(axis) ? grid.find(shape.name(axis)) : not_found;
      if (across == not_found) {
        context.carry(shape, axis);
        out.push_axis(modes, axis);
        continue;
      }
      const Number count = divide_exactly(context, context.at(shape, axis), context.at(grid, across));
      context.append({count, shape.name(axis)});
      push_steps<Number>(out, modes, axis, grid.extents[across], count, empty);
      out.close();
      const Number first = context.select(empty, 0, coordinate(threads, across, id));
      out.origin = context.add_within(out.origin, offset_along(modes, axis, first), context.largest());
    }
  }

  /// The grid must be static and named, and number its threads 0, 1, 2, ... in some order of its modes.
  template <class Number>
  static constexpr bool check_grid(const mode_list<Number>& threads) noexcept {
    rule_context<Number>& context = threads.context;
    const shape_ref& grid = *threads.names;
    for (std::size_t axis = 0; axis != grid.rank; ++axis) {
      if (!grid.name(axis))
        context.fail(errc::missing_name) << "axis " << axis << " of the grid " << grid << " has no name";
      if (grid.extents[axis] < 1) {
        context.fail(errc::invalid_argument) << "the extents of the grid " << grid << " must be static, and at least 1";
      }
    }
    std::int64_t numbered = 1;
    for (std::size_t round = 0; round != threads.count && !context.failed(); ++round) {
      for (const mode_of<Number>& next : threads) {
        if (next.stride.is(numbered)) numbered = saturating_multiply(numbered, next.extent.least);
      }
    }
    if (!context.failed() && (numbered != grid.known_product() || !threads.is_linear())) {
      context.fail(errc::invalid_argument) << "the grid " << grid << " with strides " << threads
                                           << " does not number its threads from 0 to " << grid.known_product() - 1;
    }
    return !context.failed();
  }

  template <class Number>
  static constexpr Number coordinate(const mode_list<Number>& threads, std::size_t axis, const Number& id) noexcept {
    rule_context<Number>& context = threads.context;
    Number total = 0;
    std::int64_t unit = 1;
    for (std::size_t place = threads.axes[axis].first; place <= threads.axes[axis].last; ++place) {
      const auto& [extent, stride] = threads.modes[place];
      if (extent.is(1)) continue;
      const Number digit = context.remainder(context.divide_down(id, stride), extent);
      total = context.add_within(total, context.multiply_within(digit, unit, INT64_MAX), INT64_MAX);
      unit *= extent.least;
    }
    return total;
  }
};

template <class Threads>
concept is_distribution = kind_of<Threads> == kind::distribution;

/// See distributions/partition.hpp.
template <class Threads>
using partition_by = type_if<is_distribution<Threads>, struct distributed_shape_rule, partition_rule>;
}  // namespace detail

/// A thread's share of a view: in a row-major grid such as `M=16, K=16`, thread (m, k) gets every 16th element from
/// (m, k). A name that the view lacks is ignored, and a dimension that the grid lacks is kept whole.
template <detail::literal Grid, detail::forwarded_operand View, detail::integer_like Id>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto partition(View&& v, Id id) {
  return detail::run<detail::partition_rule>({}, detail::operand(static_cast<View&&>(v)), detail::constant<Grid>{}, id);
}

/// `partition`, returning its error in place of raising it.
template <detail::literal Grid, detail::forwarded_operand View, detail::integer_like Id>
constexpr auto try_partition(View&& v, Id id) {
  return detail::try_run<detail::partition_rule>(detail::operand(static_cast<View&&>(v)), detail::constant<Grid>{}, id);
}

/// A thread's share of a view, where the thread must be in the grid and the grid must divide the view.
template <detail::literal Grid, detail::forwarded_operand View, detail::integer_like Id>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto partition(unchecked_t /*tag*/, View&& v, Id id) {
  return detail::run<detail::assumed<detail::partition_rule>>({}, detail::operand(static_cast<View&&>(v)),
                                                              detail::constant<Grid>{}, id);
}

/// A thread's share of a view, where `threads` is a distribution, or maps named coordinates to the threads' numbers.
template <detail::forwarded_operand View, detail::any_operand Threads, detail::integer_like Id>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto partition(View&& v, DIMLIT_DETAIL_IN(Threads) threads, Id id) {
  const auto& whole = detail::operand<detail::is_distribution<Threads>>(static_cast<View&&>(v));
  return detail::run<detail::partition_by<Threads>>({}, whole, threads, id);
}

/// `partition`, returning its error in place of raising it.
template <detail::forwarded_operand View, detail::any_operand Threads, detail::integer_like Id>
constexpr auto try_partition(View&& v, DIMLIT_DETAIL_IN(Threads) threads, Id id) {
  const auto& whole = detail::operand<detail::is_distribution<Threads>>(static_cast<View&&>(v));
  return detail::try_run<detail::partition_by<Threads>>(whole, threads, id);
}

/// A thread's share of a view, where the thread must be in the grid and the grid must divide the view.
template <detail::forwarded_operand View, detail::any_operand Threads, detail::integer_like Id>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto partition(unchecked_t /*tag*/, View&& v,
                                                            DIMLIT_DETAIL_IN(Threads) threads, Id id) {
  const auto& whole = detail::operand<detail::is_distribution<Threads>>(static_cast<View&&>(v));
  return detail::run<detail::assumed<detail::partition_by<Threads>>>({}, whole, threads, id);
}

DIMLIT_DETAIL_BY_VALUE(partition, (detail::literal... Grid, ), (Grid...))
}  // namespace dimlit
