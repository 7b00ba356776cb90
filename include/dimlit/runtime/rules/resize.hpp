#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>
#include <dimlit/runtime/rules/reorder.hpp>

namespace dimlit::detail {
struct with_extents_rule {
  static constexpr const char* name = "with_extents";

  template <integer_range List>
  static constexpr void apply(auto& rule, const shape_ref& shape, text_ref names, const List& extents) noexcept {
    replace(rule, shape, names, std::size(extents), [&](std::size_t i) { return input_number{std::data(extents)[i]}; });
  }

  template <std::same_as<input_number>... Extents>
  static constexpr void apply(auto& rule, const shape_ref& shape, text_ref names, const Extents&... extents) noexcept {
    const input_number all[] = {extents..., {0}};
    replace(rule, shape, names, sizeof...(extents), [&](std::size_t i) { return all[i]; });
  }

 private:
  static constexpr void replace(auto& rule, const shape_ref& shape, text_ref names, std::size_t given,
                                auto extent_at) noexcept {
    std::uint8_t order[max_rank]{};
    std::uint8_t count = 0;
    const axis_set listed =
        for_each_listed(rule, shape, names, false, [&](std::size_t axis) { order[axis] = count++; });
    if (count != given) {
      rule.fail(errc::rank_mismatch) << "got " << counted{given, "extent"} << " for the " << counted{count, "name"}
                                     << " in " << quoted{names, '"'};
      return;
    }
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      dimension next = rule.at(shape, axis);
      if (listed.contains(axis)) next.extent = rule.extent(extent_at(order[axis]));
      rule.append(next);
    }
  }
};

struct append_rule {
  static constexpr const char* name = "append";

  static constexpr void apply(auto& rule, const shape_ref& shape, text_ref text, const input_number& extent) noexcept {
    rule.append(shape, 0, shape.rank);
    const name_ref given = read_one_name(rule, text);
    append_new(rule, {rule.extent(extent), given});
  }
};
}  // namespace dimlit::detail
