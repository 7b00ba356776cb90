#pragma once
#include <cstddef>
#include <dimlit/rules/listed_names.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct reduce_rule : gives_no_larger_shape {
  static constexpr const char* name = "reduce";

  /// Each argument is a list of axes, text that lists names, a position, or `keep`.
  static constexpr void apply(auto& context, const shape_ref& shape, const auto&... arguments) noexcept {
    axis_set reduced;
    bool keeps = false;
    const auto read = [&]<class Argument>(const Argument& argument) {
      if constexpr (!std::is_same_v<Argument, axis_ref>) {
        for (const auto& axis : argument) {
          if (take_axis(context, shape, axis, reduced) == not_found) return;
        }
      } else if (argument.is_keep) {
        keeps = true;
      } else if (argument.is_position()) {
        take_axis(context, shape, argument, reduced);
      } else {
        for_each_listed(context, shape, argument.name, false,
                        [&](std::size_t axis) { take_axis(context, shape, axis, reduced); });
      }
    };
    (read(arguments), ...);
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      if (!reduced.contains(axis)) {
        context.append(context.at(shape, axis));
      } else if (keeps) {
        context.append({1, shape.name(axis)});
      }
    }
  }
};
}  // namespace detail

/// Drops the listed dimensions, or with `keep`, gives them extent 1.
template <detail::axis_literal First, detail::axis_literal... Rest, detail::any_operand S>
[[nodiscard]] constexpr auto reduce(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::reduce_rule>({}, s, detail::constant<First>{}, detail::constant<Rest>{}...);
}

/// `reduce`, returning its error in place of raising it.
template <detail::axis_literal First, detail::axis_literal... Rest, detail::any_operand S>
constexpr auto try_reduce(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::reduce_rule>(s, detail::constant<First>{}, detail::constant<Rest>{}...);
}

/// Drops a list of dimensions that is chosen at run time, or with `keep`, gives them extent 1.
template <detail::any_operand S, detail::axis_range Axes = detail::axis_list, std::same_as<detail::keep_flag>... Keep>
[[nodiscard]] constexpr auto reduce(DIMLIT_DETAIL_IN(S) s, const Axes& axes, Keep... flag) {
  return detail::run<detail::reduce_rule>({}, s, axes, detail::axis_ref{flag}...);
}

/// `reduce`, returning its error in place of raising it.
template <detail::any_operand S, detail::axis_range Axes = detail::axis_list, std::same_as<detail::keep_flag>... Keep>
constexpr auto try_reduce(DIMLIT_DETAIL_IN(S) s, const Axes& axes, Keep... flag) {
  return detail::try_run<detail::reduce_rule>(s, axes, detail::axis_ref{flag}...);
}

/// Drops the dimensions that a position or a text of names gives, or with `keep`, gives them extent 1.
template <detail::any_operand S, detail::axis_like Axes, std::same_as<detail::keep_flag>... Keep>
[[nodiscard]] constexpr auto reduce(DIMLIT_DETAIL_IN(S) s, const Axes& axes, Keep... flag) {
  return detail::run<detail::reduce_rule>({}, s, detail::axis_ref{axes}, detail::axis_ref{flag}...);
}

/// `reduce`, returning its error in place of raising it.
template <detail::any_operand S, detail::axis_like Axes, std::same_as<detail::keep_flag>... Keep>
constexpr auto try_reduce(DIMLIT_DETAIL_IN(S) s, const Axes& axes, Keep... flag) {
  return detail::try_run<detail::reduce_rule>(s, detail::axis_ref{axes}, detail::axis_ref{flag}...);
}
}  // namespace dimlit
