#pragma once
#include <cstddef>
#include <dimlit/runtime/rules/sliding.hpp>
#include <dimlit/runtime/rules/spatial_roles.hpp>

namespace dimlit::detail {
/// (N, C, spatial...) with weights (O, I, spatial...) gives (N, O, spatial...).
template <bool Transposed>
struct conv_rule {
  static constexpr const char* name = Transposed ? "conv_transpose" : "conv";

  static constexpr void apply(auto& rule, const shape_ref& image, const shape_ref& weights,
                              const window_input& given) noexcept {
    const window& w = given.value;
    const spatial_roles in_image = image_roles(rule, image);
    if (rule.failed()) return;
    const spatial_roles in_weights = weight_roles(rule, weights, image, in_image, Transposed);
    check_window(rule, w, image, in_image.spatial_rank, Transposed);
    if (rule.failed()) return;

    const term channels = output_channels(rule, rule.at(image, in_image.inner), rule.at(weights, in_weights.inner),
                                          rule.at(weights, in_weights.outer), given);
    append_image(rule, image, in_image, channels, [&](std::size_t axis, const dimension& input) {
      if (!given.is_known) return rule.unknown();
      dimension taps = rule.at(weights, in_weights.spatial[axis]);
      if (w.size.count != 0 && !rule.equal(taps.extent, w.size.at(axis, 1))) {
        rule.fail(errc::extent_mismatch) << taps << " does not match the window's size, " << w.size.at(axis, 1);
      }
      if (!rule.at_least(taps.extent, 1)) rule.fail(errc::empty_window) << taps << " makes an empty window";
      if (rule.failed()) return rule.unknown();
      const window_axis along{w, axis, taps.extent};
      return Transposed ? slide_transposed(rule, w, along, input) : slide(rule, w, along, input);
    });
  }

 private:
  static constexpr term output_channels(auto& rule, const dimension& channels, const dimension& inputs,
                                        const dimension& outputs, const window_input& given) noexcept {
    const std::int64_t groups = given.value.groups;
    const auto split_in_groups = [&](const dimension& whole) {
      if (!rule.divides(whole.extent, groups)) {
        rule.fail(errc::not_divisible) << whole << " is not divisible by " << groups << " groups";
      }
    };
    if constexpr (Transposed) {
      split_in_groups(same_extent(rule, channels, inputs));
      return given.is_known ? rule.multiply(outputs.extent, groups) : rule.unknown();
    } else if (given.is_known) {
      term expected = rule.multiply(inputs.extent, groups);
      if (!rule.equal(expected, channels.extent)) {
        const auto out = rule.fail(errc::extent_mismatch) << channels << " does not match " << inputs;
        if (groups != 1) out << " in each of " << groups << " groups";
      }
      if (!inputs.extent.known()) split_in_groups(channels);
      split_in_groups(outputs);
    }
    return outputs.extent;
  }
};
}  // namespace dimlit::detail
