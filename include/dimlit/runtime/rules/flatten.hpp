#pragma once
#include <cstddef>
#include <dimlit/runtime/engine/checks.hpp>

namespace dimlit::detail {
struct flatten_rule {
  static constexpr const char* name = "flatten";
  static constexpr bool never_grows = true;

  static constexpr void apply(auto& rule, const shape_ref& shape, const axis_ref& from, const axis_ref& to) noexcept {
    // As in PyTorch, a scalar flattens like a vector of one element.
    const auto fits_vector = [](const axis_ref& axis) {
      return axis.is_position() && shape_ref{.rank = 1}.axis_at(axis.position.saturated()) == 0;
    };
    if (shape.rank == 0 && fits_vector(from) && fits_vector(to)) return static_cast<void>(rule.append({1}));
    const std::size_t first = rule.find(shape, from);
    const std::size_t last = rule.find(shape, to);
    if (rule.failed()) return;
    if (first > last) {
      rule.fail(errc::bad_axis) << "the first axis, " << first << ", comes after the last, " << last << ", in "
                                << shape;
      return;
    }
    rule.append(shape, 0, first);
    rule.append({count_elements(rule, shape, first, last + 1), first == last ? shape.name(first) : name_ref{}});
    rule.append(shape, last + 1, shape.rank);
  }
};
}  // namespace dimlit::detail
