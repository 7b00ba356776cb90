#pragma once
#include <cstddef>
#include <dimlit/mappings/results/gives_mapping.hpp>

namespace dimlit {
namespace detail {
struct column_major_rule : gives_mapping {
  static constexpr const char* name = "column_major";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, auto& out, const shape_ref& shape) noexcept {
    Number stride = 1;
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      const Number extent = context.at(shape, axis).extent;
      out.push_plain(extent, stride);
      stride = context.multiply_within(stride, extent, context.largest());
    }
  }
};
}  // namespace detail

/// The first dimension fastest, with no gaps. A valid shape always has one.
template <typed_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto column_major(const S& s) noexcept {
  return detail::run<detail::column_major_rule>({}, s);
}
}  // namespace dimlit
