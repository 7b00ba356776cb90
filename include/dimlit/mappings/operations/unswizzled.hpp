#pragma once
#include <dimlit/mappings/results/gives_submapping.hpp>

namespace dimlit {
namespace detail {
struct unswizzled_rule : gives_submapping {
  static constexpr const char* name = "unswizzled";
  static constexpr kinds takes = kind::mapping;

  static constexpr void apply(auto& context, auto& out, const mapping_ref& mapping, const auto& modes) noexcept {
    for (std::size_t axis = 0; axis != mapping.rank; ++axis) context.carry(mapping, axis);
    out.push_all(modes);
    out.is_packed = mapping.is_packed;
    out.swizzle = {};
  }
};
}  // namespace detail

/// The same modes and origin with no swizzle, so that `m(i) == m.swizzle()(unswizzled(m)(i))`.
template <detail::any_operand Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto unswizzled(DIMLIT_DETAIL_IN(Mapping) m) noexcept {
  return detail::run<detail::unswizzled_rule>({}, m);
}
}  // namespace dimlit
