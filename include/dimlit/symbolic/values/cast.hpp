#pragma once
#include <dimlit/shapes/cast.hpp>
#include <dimlit/symbolic/basic_symbolic.hpp>

namespace dimlit {
/// `cast`, returning its error in place of raising it.
template <detail::typed_symbolic Target, any_shape S>
constexpr auto try_cast(const S& value) {
  using target = std::remove_cv_t<Target>;
  if constexpr (detail::typed<S>) {
    return detail::try_run<detail::from_shape_rule<target>>(value);
  } else {
    error failure{detail::no_error};
    detail::shape_table<S::capacity()> scratch;
    detail::rule_context<detail::interval> context{detail::interval::arithmetic{{}},
                                                   detail::from_shape_rule<target>::name, scratch.builder(),
                                                   detail::limits_of<typename target::index_type>, &failure};
    detail::valuation<detail::interval> values{context};
    detail::from_shape_rule<target>::find(context, values, detail::access::ref(value));
    if (context.failed()) return result<target>{failure};
    std::int64_t found[max_symbols]{};
    for (std::size_t i = 0; i != values.size(); ++i) found[i] = values[i].value.value();
    return result<target>{detail::from_symbols(static_cast<target*>(nullptr), found)};
  }
}

/// Finds the symbols from a shape's extents, and checks those and the conditions.
template <detail::typed_symbolic Target, any_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto cast(const S& value) {
  if constexpr (detail::typed<S>) {
    return detail::run<detail::from_shape_rule<std::remove_cv_t<Target>>>({}, value);
  } else {
    return dimlit::try_cast<Target>(value).value();
  }
}
}  // namespace dimlit
