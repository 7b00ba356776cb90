#pragma once
#include <cstddef>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct broadcast_by_name_rule : gives_shape {
  static constexpr const char* name = "broadcast_by_name";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const auto&... operands) noexcept {
    const shape_ref* const shapes[] = {&operands...};
    for (std::size_t owner = 0; owner < sizeof...(operands); ++owner) {
      for (std::size_t axis = 0; axis < shapes[owner]->rank; ++axis) {
        aligned<Number> all{context.at(*shapes[owner], axis)};
        if (!all.named.name) {
          context.fail(errc::missing_name) << all.named << " has no name to be matched by";
          return;
        }
        bool is_first = true;
        for (std::size_t other = 0; other < sizeof...(operands) && is_first; ++other) {
          const std::size_t twin = other == owner ? not_found : shapes[other]->find(all.named.name);
          if (twin == not_found) continue;
          is_first = other > owner;
          if (is_first) all.match(context, context.at(*shapes[other], twin));
        }
        if (is_first) context.append(all.merged());
      }
    }
  }
};
}  // namespace detail

/// xarray's broadcasting: every name, in the order of first use.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
[[nodiscard]] constexpr auto broadcast_by_name(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::run<detail::broadcast_by_name_rule>({}, first, rest...);
}

/// `broadcast_by_name`, returning its error in place of raising it.
template <detail::any_operand First, class... Rest>
  requires detail::all_operands<Rest...>
constexpr auto try_broadcast_by_name(DIMLIT_DETAIL_IN(First) first, DIMLIT_DETAIL_IN(Rest)... rest) {
  return detail::try_run<detail::broadcast_by_name_rule>(first, rest...);
}
}  // namespace dimlit
