#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
/// The `count` axes of a shape that end just before `end`.
struct axis_run {
  const shape_ref& shape;
  std::size_t end;
  std::size_t count = end;
};

/// Aligns runs of axes at their ends, and appends what they broadcast to.
template <std::same_as<axis_run>... Runs>
DIMLIT_DETAIL_INLINE constexpr void append_broadcast(auto& rule, const axis_run& first, const Runs&... rest) noexcept {
  // Runs of one length need no test at each axis, which makes a run-time matmul a sixth faster.
  if (((rest.count == first.count) && ...)) [[likely]] {
    for (std::size_t back = first.count; back > 0; --back) {
      aligned<decltype(rule.unit())> all{rule.at(first.shape, first.end - back)};
      (all.broadcast(rule, rule.at(rest.shape, rest.end - back)), ...);
      rule.append(all.merged());
    }
    return;
  }
  std::size_t rank = first.count;
  ((rank = rest.count > rank ? rest.count : rank), ...);
  for (std::size_t back = rank; back > 0; --back) {
    aligned<decltype(rule.unit())> all{back <= first.count ? rule.at(first.shape, first.end - back) : rule.unit()};
    ((back <= rest.count ? all.broadcast(rule, rule.at(rest.shape, rest.end - back)) : void()), ...);
    rule.append(all.merged());
  }
}

struct broadcast_rule {
  static constexpr const char* name = "broadcast";
  static constexpr bool is_quick = true;

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& rule, const auto&... shapes) noexcept {
    append_broadcast(rule, axis_run{shapes, shapes.rank}...);
  }
};

constexpr term stretched_extent(auto& rule, const dimension& from, const dimension& to) noexcept {
  term extent = from.extent;
  if (!rule.broadcast_to(extent, to.extent))
    rule.fail(errc::extent_mismatch) << from << " does not broadcast to " << to;
  return extent;
}

struct broadcast_to_rule {
  static constexpr const char* name = "broadcast_to";

  static constexpr void apply(auto& rule, const shape_ref& shape, const shape_ref& target) noexcept {
    if (shape.rank > target.rank) return static_cast<void>(same_rank(rule, shape, target));
    const std::size_t added = target.rank - shape.rank;
    rule.append(target, 0, added);
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      aligned<dimension> both{rule.at(shape, axis)};
      const dimension wanted = rule.at(target, added + axis);
      both.agree(rule, wanted);
      rule.append({stretched_extent(rule, both.sized, wanted), both.named.name});
    }
  }
};

struct broadcast_by_name_rule {
  static constexpr const char* name = "broadcast_by_name";

  static constexpr void apply(auto& rule, const auto&... operands) noexcept {
    const shape_ref* const shapes[] = {&operands...};
    for (std::size_t owner = 0; owner < sizeof...(operands); ++owner) {
      for (std::size_t axis = 0; axis < shapes[owner]->rank; ++axis) {
        aligned<dimension> all{rule.at(*shapes[owner], axis)};
        if (!all.named.name) {
          rule.fail(errc::missing_name) << all.named << " has no name to be matched by";
          return;
        }
        bool is_first = true;
        for (std::size_t other = 0; other < sizeof...(operands) && is_first; ++other) {
          const std::size_t twin = other == owner ? not_found : shapes[other]->find(all.named.name);
          if (twin == not_found) continue;
          is_first = other > owner;
          if (is_first) all.match(rule, rule.at(*shapes[other], twin));
        }
        if (is_first) rule.append(all.merged());
      }
    }
  }
};
}  // namespace dimlit::detail
