#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// Calls `visit` with the axis and tile size of each item of text such as `M=32, N=32`.
constexpr void for_each_tiled(auto& context, const shape_ref& shape, text_ref sizes, auto visit) noexcept {
  dimension_reader in{sizes.data, sizes.size, grammar::shape};
  axis_set seen;
  while (in.fault.cause == nullptr && in.next()) {
    if (!in.name || in.extent < 1) {
      in.fail({errc::syntax, "expected name=size with a size of at least 1 but found", "", in.start, in.at - in.start});
    } else if (const std::size_t axis = context.find(shape, in.name.text()); axis == not_found) {
      return;
    } else if (seen.contains(axis)) {
      in.fail(repeated_name_at(in));
    } else {
      seen.insert(axis);
      visit(axis, in.extent);
    }
  }
  if (in.fault.cause != nullptr) context.fail(in.fault, sizes);
}

struct tile_grid_rule : gives_no_larger_shape {
  static constexpr const char* name = "tile_grid";
  static constexpr kinds takes = gives_no_larger_shape::takes | kind::mapping_or_view;

  static constexpr void apply(auto& context, const shape_ref& shape, text_ref sizes) noexcept {
    for_each_tiled(context, shape, sizes, [&](std::size_t axis, std::int64_t size) {
      context.append({context.divide_up(context.at(shape, axis).extent, size), shape.name(axis)});
    });
  }
};
}  // namespace detail

/// How many tiles of these sizes, such as `M=32, N=32`, cover a shape along each named dimension.
template <detail::literal Sizes, detail::any_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto tile_grid(DIMLIT_DETAIL_IN(S) s) {
  return detail::run<detail::tile_grid_rule>({}, s, detail::constant<Sizes>{});
}

/// `tile_grid`, returning its error in place of raising it.
template <detail::literal Sizes, detail::any_operand S>
constexpr auto try_tile_grid(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::tile_grid_rule>(s, detail::constant<Sizes>{});
}
}  // namespace dimlit
