#pragma once
#include <cstddef>
#include <dimlit/runtime/concepts.hpp>
#include <dimlit/runtime/engine/checks.hpp>
#include <dimlit/runtime/rules/squeeze.hpp>

namespace dimlit::detail {
template <class Range>
concept shape_range = requires(const Range& range) {
  { *std::begin(range) } -> any_shape;
  std::end(range);
};

/// Calls `visit` with each shape of a list or of a range. The reference lasts only for the call.
constexpr void for_each_shape(auto visit, const std::same_as<shape_ref> auto&... shapes) noexcept {
  (visit(shapes), ...);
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
constexpr void with_first_shape(auto& rule, auto visit, const auto&... shapes) noexcept {
  bool any = false;
  with_shape(
      0,
      [&](const shape_ref& first) {
        any = true;
        for_each_shape([&](const shape_ref& next) { same_rank(rule, first, next); }, shapes...);
        if (!rule.failed()) visit(first);
      },
      shapes...);
  if (!any) rule.fail(errc::invalid_argument) << "there must be at least one shape";
}

/// What all the shapes have at `axis`: the sum of their extents if `sums`, else the one they share.
constexpr dimension join_axis(auto& rule, std::size_t axis, bool sums, const auto&... shapes) noexcept {
  dimension joined{0};
  std::size_t index = 0;
  std::size_t sized_by = 0;
  std::size_t named_by = 0;
  for_each_shape(
      [&](const shape_ref& shape) {
        const dimension next = rule.at(shape, axis);
        // The shapes of a range may be temporaries, so a message fetches the one it blames again.
        if (joined.name && next.name && next.name != joined.name) {
          with_shape(
              named_by, [&](const shape_ref& other) { aligned<dimension>{rule.at(other, axis)}.agree(rule, next); },
              shapes...);
        } else if (!joined.name) {
          joined.name = next.name;
          named_by = index;
        }
        if (!joined.extent.known()) sized_by = index;
        if (sums || index == 0) {
          joined.extent = rule.add(joined.extent, next.extent);
        } else if (!rule.equal(joined.extent, next.extent)) {
          with_shape(
              sized_by,
              [&](const shape_ref& other) {
                rule.fail(errc::extent_mismatch) << rule.at(other, axis) << " does not match " << next;
              },
              shapes...);
        }
        ++index;
      },
      shapes...);
  return joined;
}

/// The axis in the first shape that has it; a name need not be in all of them.
constexpr std::size_t find_in_any(auto& rule, const shape_ref& first, const axis_ref& given,
                                  const auto&... shapes) noexcept {
  std::size_t axis = not_found;
  for_each_shape(
      [&](const shape_ref& shape) {
        if (axis == not_found && given.is_name) axis = shape.find(to_name(given.name));
      },
      shapes...);
  return axis != not_found ? axis : rule.find(first, given);
}

struct concat_rule {
  static constexpr const char* name = "concat";

  static constexpr void apply(auto& rule, const axis_ref& along, const auto&... shapes) noexcept {
    with_first_shape(
        rule,
        [&](const shape_ref& first) {
          const std::size_t summed = find_in_any(rule, first, along, shapes...);
          for (std::size_t axis = 0; axis < first.rank && !rule.failed(); ++axis) {
            rule.append(join_axis(rule, axis, axis == summed, shapes...));
          }
        },
        shapes...);
  }
};

struct stack_rule {
  static constexpr const char* name = "stack";

  static constexpr void apply(auto& rule, const axis_ref& before, text_ref new_name, const auto&... shapes) noexcept {
    with_first_shape(
        rule,
        [&](const shape_ref& first) {
          std::int64_t count = 0;
          for_each_shape([&](const shape_ref& /*shape*/) { ++count; }, shapes...);
          const std::size_t place =
              before.is_name ? find_in_any(rule, first, before, shapes...) : find_gap(rule, first, before);
          insert_dimension(rule, first.rank, place, {count, read_one_name(rule, new_name)},
                           [&](std::size_t axis) { return join_axis(rule, axis, false, shapes...); });
        },
        shapes...);
  }
};
}  // namespace dimlit::detail
