#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/arguments.hpp>
#include <dimlit/engine/checks.hpp>
#include <dimlit/rules/window.hpp>

// The arithmetic of a window along one axis.

namespace dimlit::detail {
/// A window as a flat list of integers, which are a traced program's inputs if the window is not a constant.
struct window_input {
  // Each of the six lists has its length, whether it overflowed, and a number for each axis.
  static constexpr std::size_t list_size = 2 + max_spatial_rank;
  static constexpr std::size_t size = 6 * list_size + 3;

  std::int64_t numbers[size]{};
  int first_node = no_node;

  constexpr window_input(const window& given) noexcept {
    std::int64_t* out = numbers;
    flatten(given, out);
  }

  DIMLIT_DETAIL_INLINE static constexpr void flatten(const window& w, std::int64_t*& out) noexcept {
    const auto put = [&](const per_axis& list, std::int64_t fallback) DIMLIT_DETAIL_INLINE_LAMBDA {
      *out++ = number{list.count}.saturated();
      *out++ = list.too_large ? 1 : 0;
      *out++ = list.at(0, fallback);
      *out++ = list.at(1, fallback);
      *out++ = list.at(2, fallback);
    };
    put(w.size, 1), put(w.stride, 1), put(w.dilation, 1), put(w.pad_before, 0), put(w.pad_after, 0),
        put(w.output_pad, 0);
    *out++ = static_cast<std::int64_t>(w.padding);
    *out++ = static_cast<std::int64_t>(w.rounding);
    *out++ = w.groups;
  }
};

inline constexpr window default_window{};

template <>
struct lowered_constant<window> {
  using type = window_input;
};

template <>
struct argument<window> : typed_argument<window_input> {
  static constexpr window_input lower(const window& given) noexcept { return given; }

  static constexpr window_input trace_inputs(program& steps) noexcept {
    window_input unknown{{}};
    unknown.first_node = steps.size;
    for (std::size_t i = 0; i != window_input::size; ++i) steps.add_input(INT64_MIN, INT64_MAX);
    return unknown;
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const window& given, std::int64_t*& inputs) noexcept {
    window_input::flatten(given, inputs);
  }
};

/// A window's numbers along one axis.
template <class Number>
struct window_axis {
  Number size, stride, dilation, before, after, output_pad;

  constexpr void print(auto out) const noexcept {
    out << "a window of size " << size << ", stride " << stride << ", dilation " << dilation << " and padding "
        << before << "+" << after;
  }
};

/// A window that has passed the checks that need no extents. Its choices are conditions, since they may be unknown.
template <class Number>
class sliding_window {
 public:
  window_axis<Number> axes[max_spatial_rank]{};
  Number has_size = 0;
  Number groups = 1;

  constexpr sliding_window(rule_context<Number>& context, const window_input& given, const shape_ref& input,
                           std::size_t spatial_rank, bool transposed) noexcept
      : context_(context), given_(given) {
    const Number pads = read(6 * window_input::list_size);
    const Number rounds = read(6 * window_input::list_size + 1);
    const auto is = [&](const Number& choice, auto value) { return context.is_equal(choice, static_cast<int>(value)); };
    std::size_t first = 0;
    const auto take = [&](const char* what, Number window_axis<Number>::* member, std::int64_t least,
                          const Number& applies, const char* applies_to = "") {
      const Number count = read(first);
      if (!context.holds(context.either(context.is_less(count, 2), is(count, spatial_rank)))) {
        context.fail(errc::rank_mismatch) << what << " has " << count << " numbers but " << input << " has "
                                          << counted{spatial_rank, "spatial dimension"};
      }
      if (!context.holds(is(read(first + 1), 0))) {
        context.fail(errc::overflow) << what << " is too large; the limit is " << INT64_MAX;
      }
      for (std::size_t axis = 0; axis < spatial_rank; ++axis) {
        const Number value = axes[axis].*member = at_least(context, what, read(first + 2 + axis), least);
        if (!context.holds(context.either(applies, is(value, 0)))) {
          context.fail(errc::invalid_argument) << what << " is " << value << " but applies only to " << applies_to;
        }
      }
      first += window_input::list_size;
    };
    take("size", &window_axis<Number>::size, 1, 1);
    take("stride", &window_axis<Number>::stride, 1, 1);
    take("dilation", &window_axis<Number>::dilation, 1, 1);
    take("pad_before", &window_axis<Number>::before, 0, is(pads, padding::given), "padding::given");
    take("pad_after", &window_axis<Number>::after, 0, is(pads, padding::given), "padding::given");
    take("output_pad", &window_axis<Number>::output_pad, 0, transposed ? 1 : 0, "conv_transpose");
    groups = at_least(context, "groups", read(window_input::size - 1), 1);
    if (!context.holds(context.is_less(context.larger(pads, rounds), 3))) {
      context.fail(errc::invalid_argument) << "the padding or the rounding is none of its enumerators";
    }
    has_size = context.is_less(0, read(0));
    is_same_ = is(pads, padding::same);
    rounds_up_ = context.select(is_same_, 0, is(rounds, rounding::ceil));
    is_exact_ = context.select(is_same_, 0, is(rounds, rounding::exact));
  }

  /// With a window that is not a constant, the types decide nothing that depends on it.
  [[nodiscard]] constexpr dimension<Number> against(dimension<Number> given) const noexcept {
    if (given_.first_node != no_node) given.extent = context_.at_run_time(given.extent, 0, INT64_MAX);
    return given;
  }

  /// How many places the window takes along an input. With `padding::same`, it counts as having one tap.
  [[nodiscard]] constexpr Number slide(const window_axis<Number>& w, const dimension<Number>& input) const noexcept {
    auto& context = context_;
    const Number reach = span(w);
    const Number slack =
        context.add(context.add(w.before, w.after), context.select(rounds_up_, context.subtract(w.stride, 1), 0));
    Number room = context.add(input.extent, context.subtract(slack, reach));
    if (!context.at_least(room, 0)) return refuse_empty(w, input);
    if (!context.divides(room, context.select(is_exact_, w.stride, 1))) {
      context.fail(errc::not_divisible) << w << " does not end exactly at the end of " << input;
    }
    const Number last = context.divide_down(room, w.stride);
    // When rounding up, the last window counts only if it starts before the end of the input.
    const Number starts =
        context.divide_up(context.add(input.extent, context.select(rounds_up_, w.before, 0)), w.stride);
    Number count = context.add(last, context.select(rounds_up_, context.is_less(last, starts), 1));
    return context.at_least(count, 1) ? count : refuse_empty(w, input);
  }

  [[nodiscard]] constexpr Number slide_transposed(const window_axis<Number>& w,
                                                  const dimension<Number>& input) const noexcept {
    auto& context = context_;
    if (!context.holds(context.is_less(w.output_pad, context.larger(w.stride, w.dilation)))) {
      context.fail(errc::invalid_argument) << "output_pad is " << w.output_pad << " but must be less than the stride, "
                                           << w.stride << ", or the dilation, " << w.dilation;
    }
    Number extent = input.extent;
    if (!context.at_least(extent, 1)) return refuse_empty(w, input);
    const Number last_start = context.multiply(context.subtract(extent, context.negation(is_same_)), w.stride);
    const Number reach = context.select(is_same_, 0, context.add(span(w), context.select(is_same_, 0, w.output_pad)));
    Number count = context.add(last_start, context.subtract(reach, context.add(w.before, w.after)));
    return context.at_least(count, 1) ? count : refuse_empty(w, input);
  }

 private:
  [[nodiscard]] constexpr Number read(std::size_t i) const noexcept {
    return context_.input(given_.numbers[i],
                          given_.first_node == no_node ? no_node : given_.first_node + static_cast<int>(i));
  }

  /// From the first tap to the last, inclusive.
  [[nodiscard]] constexpr Number span(const window_axis<Number>& w) const noexcept {
    return context_.add(context_.multiply(context_.select(is_same_, 0, context_.subtract(w.size, 1)), w.dilation), 1);
  }

  [[nodiscard]] constexpr Number refuse_empty(const window_axis<Number>& w,
                                              const dimension<Number>& input) const noexcept {
    context_.fail(errc::empty_window) << w << " leaves no output along " << input;
    return 1;
  }

  rule_context<Number>& context_;
  const window_input& given_;
  Number is_same_ = 0;
  Number rounds_up_ = 0;
  Number is_exact_ = 0;
};
}  // namespace dimlit::detail
