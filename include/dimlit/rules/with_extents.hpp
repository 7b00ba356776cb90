#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/listed_names.hpp>
#include <dimlit/rules/lists.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct with_extents_rule : gives_shape {
  static constexpr const char* name = "with_extents";

  /// The axes are text that lists names, or a range of names and positions.
  template <input_range List>
  static constexpr void apply(auto& context, const shape_ref& shape, const auto& axes, const List& extents) noexcept {
    replace(context, shape, axes, std::size(extents),
            [&](std::size_t i) { return input_number{std::data(extents)[i]}; });
  }

  template <std::same_as<input_number>... Extents>
  static constexpr void apply(auto& context, const shape_ref& shape, const auto& axes,
                              const Extents&... extents) noexcept {
    replace(context, shape, axes, sizeof...(extents), [&](std::size_t i) { return nth_input(i, extents...); });
  }

 private:
  template <class Number, class Axes>
  static constexpr void replace(rule_context<Number>& context, const shape_ref& shape, const Axes& axes,
                                std::size_t given, auto extent_at) noexcept {
    std::uint8_t order[max_rank]{};
    std::uint8_t count = 0;
    axis_set chosen;
    if constexpr (std::is_same_v<Axes, text_ref>) {
      chosen = for_each_listed(context, shape, axes, false, [&](std::size_t axis) { order[axis] = count++; });
      if (count != given) refuse_count(context, given) << counted{count, "name"} << " in " << quoted{axes, '"'};
    } else {
      for (const auto& next : axes) {
        const std::size_t axis = take_axis(context, shape, next, chosen);
        if (axis == not_found) return;
        order[axis] = count++;
      }
      if (count != given) refuse_count(context, given) << counted{count, "dimension"} << " listed of " << shape;
    }
    for (std::size_t axis = 0; axis < shape.rank && !context.failed(); ++axis) {
      dimension<Number> next = context.at(shape, axis);
      if (chosen.contains(axis)) next.extent = context.extent(extent_at(order[axis]));
      context.append(next);
    }
  }

  static constexpr auto refuse_count(auto& context, std::size_t given) noexcept {
    return context.fail(errc::rank_mismatch) << "got " << counted{given, "extent"} << " for the ";
  }
};

template <std::int64_t... Positions>
inline constexpr std::array<std::int64_t, sizeof...(Positions)> listed_positions{Positions...};
}  // namespace detail

/// New extents for the named dimensions. Each becomes `?`, or static if it is a std::integral_constant.
template <detail::literal Names, detail::any_operand S, detail::extent_like... Extents>
[[nodiscard]] constexpr auto with_extents(DIMLIT_DETAIL_IN(S) s, Extents... extents) {
  return detail::run<detail::with_extents_rule>({}, s, detail::constant<Names>{}, extents...);
}

/// `with_extents`, returning its error in place of raising it.
template <detail::literal Names, detail::any_operand S, detail::extent_like... Extents>
constexpr auto try_with_extents(DIMLIT_DETAIL_IN(S) s, Extents... extents) {
  return detail::try_run<detail::with_extents_rule>(s, detail::constant<Names>{}, extents...);
}

/// New extents by position, which also reaches dimensions that have no name.
template <std::int64_t First, std::int64_t... Rest, detail::any_operand S, detail::extent_like... Extents>
[[nodiscard]] constexpr auto with_extents(DIMLIT_DETAIL_IN(S) s, Extents... extents) {
  return detail::run<detail::with_extents_rule>({}, s, detail::constant<detail::listed_positions<First, Rest...>>{},
                                                extents...);
}

/// `with_extents`, returning its error in place of raising it.
template <std::int64_t First, std::int64_t... Rest, detail::any_operand S, detail::extent_like... Extents>
constexpr auto try_with_extents(DIMLIT_DETAIL_IN(S) s, Extents... extents) {
  return detail::try_run<detail::with_extents_rule>(s, detail::constant<detail::listed_positions<First, Rest...>>{},
                                                    extents...);
}

/// New extents for axes that are chosen at run time. The extents are one list, or separate arguments.
template <detail::any_operand S, detail::axes_operand Axes = detail::axis_list, class Extents = detail::number_list,
          class... More>
  requires detail::extent_arguments<Extents, More...>
[[nodiscard]] constexpr auto with_extents(DIMLIT_DETAIL_IN(S) s, const Axes& axes, const Extents& extents = {},
                                          const More&... more) {
  return detail::run<detail::with_extents_rule>({}, s, detail::listed(axes), extents, more...);
}

/// `with_extents`, returning its error in place of raising it.
template <detail::any_operand S, detail::axes_operand Axes = detail::axis_list, class Extents = detail::number_list,
          class... More>
  requires detail::extent_arguments<Extents, More...>
constexpr auto try_with_extents(DIMLIT_DETAIL_IN(S) s, const Axes& axes, const Extents& extents = {},
                                const More&... more) {
  return detail::try_run<detail::with_extents_rule>(s, detail::listed(axes), extents, more...);
}
}  // namespace dimlit
