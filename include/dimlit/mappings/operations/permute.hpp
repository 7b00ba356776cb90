#pragma once
#include <cstddef>
#include <dimlit/mappings/results/gives_submapping.hpp>
#include <dimlit/rules/permute.hpp>
#include <dimlit/rules/relayout.hpp>
#include <dimlit/rules/transpose.hpp>

namespace dimlit::detail {
/// Gives a function that adds one of a mapping's dimensions to the result.
template <class Number>
constexpr auto axis_carrier(mode_list<Number>& out, const mapping_ref& mapping,
                            const mode_list<Number>& modes) noexcept {
  out.is_packed = mapping.is_packed;
  return [&](std::size_t axis) {
    out.is_packed = out.is_packed && axis == out.rank;
    out.context.carry(mapping, axis);
    out.push_axis(modes, axis);
  };
}

struct permute_mapping_rule : gives_submapping {
  static constexpr const char* name = "permute";

  static constexpr void apply(auto& context, auto& out, const mapping_ref& mapping, const auto& modes,
                              const auto& names) noexcept {
    for_each_permuted(context, mapping, names, axis_carrier(out, mapping, modes));
  }
};

struct transpose_mapping_rule : gives_submapping {
  static constexpr const char* name = "transpose";

  static constexpr void apply(auto& context, auto& out, const mapping_ref& mapping, const auto& modes,
                              const auto& order) noexcept {
    for_each_transposed(context, mapping, order, axis_carrier(out, mapping, modes));
  }
};

struct relayout_mapping_rule : gives_submapping {
  static constexpr const char* name = "relayout";

  static constexpr void apply(auto& context, auto& out, const mapping_ref& mapping, const auto& modes,
                              const auto& names) noexcept {
    relayout_rule::apply(context, mapping, names);
    const shape_ref result = context.result().ref();
    out.is_packed = mapping.is_packed;
    for (std::size_t place = 0, after = 0; place != result.rank; ++place) {
      const std::size_t axis = result.name(place) ? mapping.find(result.name(place)) : not_found;
      axis == not_found ? out.push_plain(1, 1) : out.push_axis(modes, axis);
      if (axis != not_found) out.is_packed = out.is_packed && std::exchange(after, axis) <= axis;
    }
  }
};
}  // namespace dimlit::detail
