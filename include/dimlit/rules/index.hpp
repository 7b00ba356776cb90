#pragma once

#include <cstddef>
#include <dimlit/rules/broadcast.hpp>
#include <dimlit/rules/lists.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// Stands for as many axes as there are indices, from the first.
struct leading_axes {};

struct index_rule : gives_shape {
  static constexpr const char* name = "index";

  template <class Axes, class... Shapes>
  static constexpr void apply(auto& context, const shape_ref& shape, const Axes& axes,
                              const Shapes&... indices) noexcept {
    axis_set taken;
    std::size_t count = 0;
    const auto take = [&](const axis_ref& axis) {
      count += take_axis(context, shape, axis, taken) != not_found ? 1U : 0U;
    };
    if constexpr (std::is_same_v<Axes, leading_axes>) {
      for (std::size_t axis = 0; axis != sizeof...(indices); ++axis) take(axis);
    } else if constexpr (std::is_same_v<Axes, text_ref>) {
      context.for_each_name(axes, [&](const name_ref& next) { take(next.text()); });
    } else {
      for (const auto& next : axes) take(next);
    }
    if (count == 0 || (sizeof...(indices) != 1 && sizeof...(indices) != count)) {
      context.fail(errc::rank_mismatch) << "got " << counted{sizeof...(indices), "shape"} << " of indices for "
                                        << counted{count, "dimension"} << " of " << shape;
    }
    if (context.failed()) return;
    // The indices take the place of axes that are neighbours, and otherwise come first.
    std::size_t place = 0;
    while (!taken.contains(place)) ++place;
    bool are_neighbours = true;
    for (std::size_t i = 0; i != count; ++i) are_neighbours = are_neighbours && taken.contains(place + i);
    if (!are_neighbours) place = 0;
    context.append(shape, 0, place);
    append_broadcast(context, axis_run{indices, indices.rank}...);
    for (std::size_t axis = place; axis != shape.rank; ++axis) {
      if (!taken.contains(axis)) context.append(context.at(shape, axis));
    }
  }
};
}  // namespace detail

/// NumPy's advanced indexing: arrays of these shapes index the named dimensions. One shape may stand for them all.
template <detail::literal Names, detail::any_operand S, detail::any_operand First, detail::any_operand... Rest>
[[nodiscard]] constexpr auto index(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(First) first,
                                   DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::index_rule>({}, s, detail::constant<Names>{}, first, rest...);
}

/// `index`, returning its error in place of raising it.
template <detail::literal Names, detail::any_operand S, detail::any_operand First, detail::any_operand... Rest>
constexpr auto try_index(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::index_rule>(s, detail::constant<Names>{}, first, rest...);
}

/// NumPy's advanced indexing of the leading dimensions, as in `a[i, j]`.
template <detail::any_operand S, detail::any_operand First, detail::any_operand... Rest>
[[nodiscard]] constexpr auto index(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(First) first,
                                   DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::index_rule>({}, s, detail::constant<detail::leading_axes{}>{}, first, rest...);
}

/// `index`, returning its error in place of raising it.
template <detail::any_operand S, detail::any_operand First, detail::any_operand... Rest>
constexpr auto try_index(DIMLIT_DETAIL_IN(S) s, DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::index_rule>(s, detail::constant<detail::leading_axes{}>{}, first, rest...);
}

/// NumPy's advanced indexing, of axes that are chosen at run time.
template <detail::any_operand S, detail::axes_operand Axes = detail::axis_list, detail::any_operand First,
          detail::any_operand... Rest>
[[nodiscard]] constexpr auto index(DIMLIT_DETAIL_IN(S) s, const Axes& axes, DIMLIT_DETAIL_IN(First) first,
                                   DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::index_rule>({}, s, detail::listed(axes), first, rest...);
}

/// `index`, returning its error in place of raising it.
template <detail::any_operand S, detail::axes_operand Axes = detail::axis_list, detail::any_operand First,
          detail::any_operand... Rest>
constexpr auto try_index(DIMLIT_DETAIL_IN(S) s, const Axes& axes, DIMLIT_DETAIL_IN(First) first,
                         DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::index_rule>(s, detail::listed(axes), first, rest...);
}
}  // namespace dimlit
