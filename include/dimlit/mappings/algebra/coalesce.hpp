#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/algebra/flatten.hpp>

namespace dimlit {
namespace detail {
struct coalesce_rule : gives_any_mapping {
  static constexpr const char* name = "coalesce";
  static constexpr kinds takes = kind::mapping | kind::view;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out,
                              const mapping_ref& mapping) noexcept {
    const short_list<Number> from{context, mapping};
    if (!require_known(from)) return;
    short_list<Number> runs{context};
    std::size_t axis = 0;
    do {
      axis = push_coalesced(runs, from, axis, from.rank);
      push_each_mode(out, runs, runs.rank - 1);
    } while (axis != from.rank);
    out.swizzle = from.swizzle;
    out.origin = from.origin;
    append_dimensions(out, names_from{});
  }
};
}  // namespace detail

/// The same flat offsets in the fewest modes, each a dimension.
template <detail::forwarded_operand Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto coalesce(Mapping&& m) {
  return detail::run<detail::coalesce_rule>({}, detail::operand(static_cast<Mapping&&>(m)));
}

/// `coalesce`, returning its error in place of raising it.
template <detail::forwarded_operand Mapping>
constexpr auto try_coalesce(Mapping&& m) {
  return detail::try_run<detail::coalesce_rule>(detail::operand(static_cast<Mapping&&>(m)));
}

DIMLIT_DETAIL_BY_VALUE(coalesce, (), ())
}  // namespace dimlit
