#pragma once
#include <cstddef>
#include <dimlit/runtime/rules/sliding.hpp>
#include <dimlit/runtime/rules/spatial_roles.hpp>

namespace dimlit::detail {
struct pool_rule {
  static constexpr const char* name = "pool";

  static constexpr void apply(auto& rule, const shape_ref& image, const window_input& given) noexcept {
    const window& w = given.value;
    const spatial_roles roles = image_roles(rule, image);
    check_window(rule, w, image, roles.spatial_rank, false);
    if (given.is_known && w.size.count == 0) rule.fail(errc::invalid_argument) << "the window needs a size";
    if (w.groups != 1) rule.fail(errc::invalid_argument) << "groups is " << w.groups << " but applies only to conv";
    if (rule.failed()) return;
    append_image(rule, image, roles, rule.at(image, roles.inner).extent, [&](std::size_t axis, const dimension& input) {
      return given.is_known ? slide(rule, w, {w, axis, w.size.at(axis, 1)}, input) : rule.unknown();
    });
  }
};
}  // namespace dimlit::detail
