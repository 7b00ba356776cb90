#pragma once
#include <cstddef>
#include <dimlit/views/gives_view.hpp>
#include <dimlit/views/nested_axis.hpp>

namespace dimlit::detail {
/// `v[i]` and `v[at<"H">(i)]`.
struct subscript_rule : gives_view {
  static constexpr const char* name = "[]";

  static constexpr void apply(auto& context, auto& out, const mapping_ref& mapping, const auto& modes,
                              const input_number& index) noexcept {
    drop(out, mapping, modes, context.find(mapping, 0), index);
  }

  template <std::size_t Size>
  static constexpr void apply(auto& context, auto& out, const mapping_ref& mapping, const auto& modes,
                              const named_input<Size>& index) noexcept {
    drop(out, mapping, modes, context.find(mapping, text_ref{index.name.chars, Size}), index.value);
  }

 private:
  template <class Number>
  static constexpr void drop(mode_list<Number>& out, const mapping_ref& mapping, const mode_list<Number>& modes,
                             std::size_t dropped, const input_number& given) noexcept {
    rule_context<Number>& context = out.context;
    if (context.failed()) return;
    Number index = context.input(given.given.saturated(), given.node);
    if (!context.is_index(index, modes.axes[dropped].size)) {
      context.fail_without_name(errc::out_of_bounds)
          << "index " << given << " is out of bounds for " << context.at(mapping, dropped);
      return;
    }
    out.is_packed = mapping.is_packed;
    for (std::size_t axis = 0; axis != modes.rank; ++axis) {
      if (axis < dropped && mapping.extents[axis] != 1) out.is_packed = false;
      if (axis == dropped) continue;
      context.carry(mapping, axis);
      out.push_axis(modes, axis);
    }
    // If the rest is empty there is no element to move to. A packed stride is then 0 by itself.
    out.origin = offset_along(modes, dropped, out.is_packed ? index : context.select(out.is_empty(), 0, index));
  }
};
}  // namespace dimlit::detail
