#pragma once
#include <cstddef>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/engine/checks.hpp>

// What `concat` and `stack` share: shapes that come as arguments or as one range, and must agree.

namespace dimlit::detail {
template <class Range>
concept shape_range = requires(const Range& range) {
  { *std::begin(range) } -> any_shape;
  std::end(range);
};

/// Calls `visit` with each shape of a list or of a range. The reference lasts only for the call.
constexpr void for_each_shape(auto visit, const shape_ref& first, const auto&... rest) noexcept {
  in_order{(visit(first), 0), (visit(rest), 0)...};
}

constexpr void for_each_shape(auto visit, const shape_range auto& shapes) noexcept {
  for (const auto& shape : shapes) visit(access::ref(shape));
}

/// Calls `visit` with the shape at `index`.
constexpr void with_shape(std::size_t index, auto visit, const auto&... shapes) noexcept {
  std::size_t at = 0;
  for_each_shape([&](const shape_ref& shape) { at++ == index ? visit(shape) : void(); }, shapes...);
}

/// Checks that there are shapes and that their ranks agree, then calls `visit` with the first.
constexpr void with_first_shape(auto& context, auto visit, const auto&... shapes) noexcept {
  bool any = false;
  with_shape(
      0,
      [&](const shape_ref& first) {
        any = true;
        for_each_shape([&](const shape_ref& next) { same_rank(context, first, next); }, shapes...);
        if (!context.failed()) visit(first);
      },
      shapes...);
  if (!any) context.fail(errc::invalid_argument) << "there must be at least one shape";
}

/// What all the shapes have at `axis`: the sum of their extents if `sums`, else the one they share.
template <class Number>
constexpr dimension<Number> join_axis(rule_context<Number>& context, std::size_t axis, bool sums,
                                      const auto&... shapes) noexcept {
  dimension<Number> joined{0};
  std::size_t index = 0;
  std::size_t sized_by = 0;
  std::size_t named_by = 0;
  for_each_shape(
      [&](const shape_ref& shape) {
        const dimension<Number> next = context.at(shape, axis);
        // The shapes of a range may be temporaries, so a message fetches the one it blames again.
        if (joined.name && next.name && next.name != joined.name) {
          with_shape(
              named_by, [&](const shape_ref& other) { aligned<Number>{context.at(other, axis)}.agree(context, next); },
              shapes...);
        } else if (!joined.name) {
          joined.name = next.name;
          named_by = index;
        }
        const bool was_known = joined.extent.known();
        if (sums || index == 0) {
          joined.extent = context.add(joined.extent, next.extent);
        } else if (!context.equal(joined.extent, next.extent)) {
          with_shape(
              sized_by,
              [&](const shape_ref& other) {
                context.fail(errc::extent_mismatch) << context.at(other, axis) << " does not match " << next;
              },
              shapes...);
        }
        if (!was_known && joined.extent.known()) sized_by = index;
        ++index;
      },
      shapes...);
  return joined;
}

/// The axis in the first shape that has it; a name need not be in all of them.
constexpr std::size_t find_in_any(auto& context, const shape_ref& first, const axis_ref& given,
                                  const auto&... shapes) noexcept {
  std::size_t axis = not_found;
  for_each_shape(
      [&](const shape_ref& shape) {
        if (axis == not_found && given.is_name) axis = shape.find(to_name(given.name));
      },
      shapes...);
  return axis != not_found ? axis : context.find(first, given);
}
}  // namespace dimlit::detail
