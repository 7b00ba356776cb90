#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/moves.hpp>
#include <dimlit/distributions/partition.hpp>

namespace dimlit {
namespace detail {
/// The dimensions of a thread's share that come before a distribution's values. It checks that those follow.
template <class Number>
constexpr shape_ref before_values(rule_context<Number>& context, const shape_ref& held,
                                  const factor_table& table) noexcept {
  const shape_ref values = table.values();
  shape_ref repeats = held;
  repeats.rank -= smaller(held.rank, values.rank);
  bool is_alike = held.rank >= values.rank;
  for (std::size_t axis = 0; is_alike && axis != values.rank; ++axis) {
    const name_ref name = held.name(repeats.rank + axis);
    Number extent = context.at(held, repeats.rank + axis).extent;
    is_alike =
        (!name || !values.name(axis) || name == values.name(axis)) && context.equal(extent, values.extents[axis]);
  }
  if (!is_alike) context.fail(errc::extent_mismatch) << held << " does not end in the distribution's values " << values;
  return repeats;
}

/// Along each dimension of the tile, both distributions give a thread the same indices. So it puts those in order, as
/// one nested dimension, and cuts that again.
struct redistribute_rule : gives_submapping {
  static constexpr const char* name = "redistribute";
  static constexpr kinds takes = kind::mapping_or_view;
  static constexpr kinds then_takes = kind::distribution;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& held,
                              const mode_list<Number>& modes, const factor_table& from,
                              const factor_table& to) noexcept {
    check_stays(context, from, to);
    const shape_ref repeats = before_values(context, held, from);
    const tile_axes new_axes{context, repeats, to};
    if (context.failed()) return;

    mode_list<Number> ordered{context};
    ordered.names = &repeats;
    for (std::size_t axis = 0; axis != repeats.rank && !context.failed(); ++axis) {
      const std::size_t twin = from.tile.find(repeats.name(axis));
      std::size_t places[max_factors]{};
      for (std::size_t left = twin == not_found ? 0 : from.sort_along(twin, places); left != 0; --left) {
        const tile_factor& next = from.factors[places[left - 1]];
        if (next.holder != the_thread)
          extend_by_steps(ordered, modes, repeats.rank + next.holder - 1, next.weight, next.extent);
      }
      ordered.extend(modes, axis);
      if (!ordered.current.is_padded) ordered.coalesce();
      ordered.close();
    }

    const shape_ref tile = to.tile.ref();
    for (std::size_t axis = 0; axis != repeats.rank && !context.failed(); ++axis) {
      dimension<Number> whole = context.at(held, axis);
      const std::size_t twin = to.tile.find(whole.name);
      if (twin == not_found) {
        out.extend(modes, axis);
      } else {
        whole = {context.multiply(whole.extent, from.tile.extents[from.tile.find(whole.name)]), whole.name};
        whole.extent = divide_exactly(context, whole, context.at(tile, twin));
        push_steps<Number>(out, ordered, axis, whole.extent.is(1) ? 1 : to.held_along(twin), whole.extent,
                           modes.is_empty());
      }
      context.append(whole);
      out.close();
    }
    append_values(context, repeats, to);
    push_values(out, ordered, to, new_axes.at,
                [&](const tile_factor& next) { return to.held_along(next.axis, next.step); });
  }

 private:
  static constexpr void check_stays(auto& context, const factor_table& from, const factor_table& to) noexcept {
    const move_finder found{context, from, to};
    if (found.furthest > movement::in_thread) {
      const auto out = context.fail(errc::needs_copy) << "the element";
      for (std::size_t axis = 0; axis != to.tile.rank; ++axis)
        out << (axis == 0 ? " (" : ", ") << to.tile.name(axis).text() << "=" << found.element[axis];
      out << ") would have to move from thread " << found.source << " to thread " << found.target;
    }
    for (std::size_t axis = 0; axis != to.tile.rank && !context.failed(); ++axis) {
      const std::size_t twin = from.tile.find(to.tile.name(axis));
      if (from.held_along(twin) * to.tile.extents[axis] == to.held_along(axis) * from.tile.extents[twin]) continue;
      context.fail(errc::needs_copy) << "each thread would keep another part of what it holds along "
                                     << to.tile.name(axis) << ", which no one view describes";
    }
  }
};
}  // namespace detail

/// The registers that a thread holds under one distribution, as another counts them. No element may change threads.
template <detail::any_operand View, detail::any_operand From, detail::any_operand To>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto redistribute(View&& held, DIMLIT_DETAIL_IN(From) from,
                                                               DIMLIT_DETAIL_IN(To) to) {
  return detail::run<detail::redistribute_rule>({}, detail::operand<true>(static_cast<View&&>(held)), from, to);
}

/// `redistribute`, returning its error in place of raising it.
template <detail::any_operand View, detail::any_operand From, detail::any_operand To>
constexpr auto try_redistribute(View&& held, DIMLIT_DETAIL_IN(From) from, DIMLIT_DETAIL_IN(To) to) {
  return detail::try_run<detail::redistribute_rule>(detail::operand<true>(static_cast<View&&>(held)), from, to);
}
}  // namespace dimlit
