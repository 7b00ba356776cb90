#pragma once
#include <cstddef>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// The `count` axes of a shape that end just before `end`.
struct axis_run {
  const shape_ref& shape;
  std::size_t end;
  std::size_t count = end;
};

/// Aligns runs of axes at their ends, and appends what they broadcast to.
template <class Number, class... Runs>
DIMLIT_DETAIL_INLINE constexpr void append_broadcast(rule_context<Number>& context, const axis_run& first,
                                                     const Runs&... rest) noexcept {
  std::size_t rank = first.count;
  in_order{(rank = larger(rank, rest.count), 0)...};
  for (std::size_t back = rank; back > 0; --back) {
    aligned<Number> all{back <= first.count ? context.at(first.shape, first.end - back) : dimension<Number>{1}};
    in_order{(back <= rest.count ? all.broadcast(context, context.at(rest.shape, rest.end - back)) : void(), 0)...};
    context.append(all.merged());
  }
}

struct broadcast_rule : gives_shape {
  static constexpr const char* name = "broadcast";

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& context, const auto&... shapes) noexcept {
    append_broadcast(context, axis_run{shapes, shapes.rank}...);
  }
};
}  // namespace detail

/// NumPy's broadcasting. Aligned dimensions that both have names must have the same one.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto broadcast(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::broadcast_rule>({}, first, rest...);
}

/// `broadcast`, returning its error in place of raising it.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_broadcast(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::broadcast_rule>(first, rest...);
}
}  // namespace dimlit
