#pragma once
#include <cstddef>
#include <dimlit/rules/sliding.hpp>
#include <dimlit/rules/spatial_roles.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
/// (N, C, spatial...) with weights (O, I, spatial...) gives (N, O, spatial...).
template <bool Transposed>
struct conv_rule : gives_shape {
  static constexpr const char* name = Transposed ? "conv_transpose" : "conv";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& image, const shape_ref& weights,
                              const window_input& given) noexcept {
    const spatial_roles in_image = image_roles(context, image);
    if (context.failed()) return;
    const spatial_roles in_weights = weight_roles(context, weights, image, in_image, Transposed);
    const sliding_window<Number> w{context, given, image, in_image.spatial_rank, Transposed};
    if (context.failed()) return;
    const Number channels =
        output_channels(context, w, context.at(image, in_image.inner), context.at(weights, in_weights.inner),
                        context.at(weights, in_weights.outer));
    append_image(context, image, in_image, channels, [&](std::size_t axis, const dimension<Number>& input) -> Number {
      dimension<Number> taps = w.against(context.at(weights, in_weights.spatial[axis]));
      window_axis<Number> along = w.axes[axis];
      if (!w.has_size.is(0) && !context.equal(taps.extent, context.select(w.has_size, along.size, taps.extent))) {
        context.fail(errc::extent_mismatch) << taps << " does not match the window's size, " << along.size;
      }
      if (!context.at_least(taps.extent, 1)) context.fail(errc::empty_window) << taps << " makes an empty window";
      if (context.failed()) return 1;
      along.size = taps.extent;
      return Transposed ? w.slide_transposed(along, w.against(input)) : w.slide(along, w.against(input));
    });
  }

 private:
  template <class Number>
  static constexpr Number output_channels(rule_context<Number>& context, const sliding_window<Number>& w,
                                          const dimension<Number>& channels, const dimension<Number>& inputs,
                                          const dimension<Number>& outputs) noexcept {
    const auto split_in_groups = [&](const dimension<Number>& whole) {
      if (!context.divides(whole.extent, w.groups)) {
        context.fail(errc::not_divisible) << whole << " is not divisible by " << w.groups << " groups";
      }
    };
    if constexpr (Transposed) {
      split_in_groups(same_extent(context, channels, inputs));
      return context.multiply(w.against(outputs).extent, w.groups);
    } else {
      Number expected = context.multiply(w.against(inputs).extent, w.groups);
      if (!context.equal(expected, channels.extent)) {
        const auto out = context.fail(errc::extent_mismatch) << channels << " does not match " << inputs;
        if (!w.groups.is(1)) out << " in each of " << w.groups << " groups";
      }
      if (!inputs.extent.known()) split_in_groups(channels);
      split_in_groups(outputs);
      return outputs.extent;
    }
  }
};
}  // namespace detail

/// Named operands are read by name (N, C; O, I; the spatial names), and unnamed ones in ONNX's order. The result keeps
/// the input's names and order. I counts the channels of one group.
template <window Window = detail::default_window, detail::any_operand Input, detail::any_operand Weights>
[[nodiscard]] constexpr auto conv(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights) {
  return detail::run<detail::conv_rule<false>>({}, input, weights, detail::constant<Window>{});
}

/// `conv`, returning its error in place of raising it.
template <window Window = detail::default_window, detail::any_operand Input, detail::any_operand Weights>
constexpr auto try_conv(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights) {
  return detail::try_run<detail::conv_rule<false>>(input, weights, detail::constant<Window>{});
}

/// The shape of a convolution whose window is chosen at run time.
template <detail::any_operand Input, detail::any_operand Weights>
[[nodiscard]] constexpr auto conv(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights,
                                  const window& sliding) {
  return detail::run<detail::conv_rule<false>>({}, input, weights, sliding);
}

/// `conv`, returning its error in place of raising it.
template <detail::any_operand Input, detail::any_operand Weights>
constexpr auto try_conv(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights, const window& sliding) {
  return detail::try_run<detail::conv_rule<false>>(input, weights, sliding);
}

/// As `conv`, but O counts the channels of one group, and unnamed weights are (I, O, spatial...).
template <window Window = detail::default_window, detail::any_operand Input, detail::any_operand Weights>
[[nodiscard]] constexpr auto conv_transpose(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights) {
  return detail::run<detail::conv_rule<true>>({}, input, weights, detail::constant<Window>{});
}

/// `conv_transpose`, returning its error in place of raising it.
template <window Window = detail::default_window, detail::any_operand Input, detail::any_operand Weights>
constexpr auto try_conv_transpose(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights) {
  return detail::try_run<detail::conv_rule<true>>(input, weights, detail::constant<Window>{});
}

/// The shape of a transposed convolution whose window is chosen at run time.
template <detail::any_operand Input, detail::any_operand Weights>
[[nodiscard]] constexpr auto conv_transpose(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights,
                                            const window& sliding) {
  return detail::run<detail::conv_rule<true>>({}, input, weights, sliding);
}

/// `conv_transpose`, returning its error in place of raising it.
template <detail::any_operand Input, detail::any_operand Weights>
constexpr auto try_conv_transpose(DIMLIT_DETAIL_IN(Input) input, DIMLIT_DETAIL_IN(Weights) weights,
                                  const window& sliding) {
  return detail::try_run<detail::conv_rule<true>>(input, weights, sliding);
}
}  // namespace dimlit
