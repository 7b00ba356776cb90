#pragma once
#include <cstddef>
#include <dimlit/rules/sliding.hpp>
#include <dimlit/rules/spatial_roles.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct pool_rule : gives_shape {
  static constexpr const char* name = "pool";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& image,
                              const window_input& given) noexcept {
    const spatial_roles roles = image_roles(context, image);
    const sliding_window<Number> w{context, given, image, roles.spatial_rank, false};
    if (!context.holds(w.has_size)) context.fail(errc::invalid_argument) << "the window needs a size";
    if (Number groups = w.groups; !context.equal(groups, 1)) {
      context.fail(errc::invalid_argument) << "groups is " << groups << " but applies only to conv";
    }
    if (context.failed()) return;
    append_image(
        context, image, roles, context.at(image, roles.inner).extent,
        [&](std::size_t axis, const dimension<Number>& input) { return w.slide(w.axes[axis], w.against(input)); });
  }
};
}  // namespace detail

/// The window needs a size.
template <window Window, detail::any_operand Input>
[[nodiscard]] constexpr auto pool(DIMLIT_DETAIL_IN(Input) input) {
  return detail::run<detail::pool_rule>({}, input, detail::constant<Window>{});
}

/// `pool`, returning its error in place of raising it.
template <window Window, detail::any_operand Input>
constexpr auto try_pool(DIMLIT_DETAIL_IN(Input) input) {
  return detail::try_run<detail::pool_rule>(input, detail::constant<Window>{});
}

/// The shape after pooling, for a window that is chosen at run time. It needs a size.
template <detail::any_operand Input>
[[nodiscard]] constexpr auto pool(DIMLIT_DETAIL_IN(Input) input, const window& sliding) {
  return detail::run<detail::pool_rule>({}, input, sliding);
}

/// `pool`, returning its error in place of raising it.
template <detail::any_operand Input>
constexpr auto try_pool(DIMLIT_DETAIL_IN(Input) input, const window& sliding) {
  return detail::try_run<detail::pool_rule>(input, sliding);
}
}  // namespace dimlit
