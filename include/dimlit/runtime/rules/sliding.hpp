#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/engine/checks.hpp>
#include <dimlit/runtime/window.hpp>

// The arithmetic of a window along one axis.
namespace dimlit::detail {
/// A window, or the fact that it is not known until run time.
struct window_input {
  window value;
  bool is_known;

  constexpr window_input(const window& given, bool known = true) noexcept : value(given), is_known(known) {}
};

/// Checks what can be checked of a window alone.
constexpr void check_window(auto& rule, const window& w, const shape_ref& input, std::size_t spatial_rank,
                            bool transposed) noexcept {
  const auto check = [&](const char* what, const per_axis& list, std::int64_t least, bool applies) {
    if (list.count > 1 && list.count != spatial_rank) {
      rule.fail(errc::rank_mismatch) << what << " has " << list.count << " numbers but " << input << " has "
                                     << counted{spatial_rank, "spatial dimension"};
    }
    if (list.too_large) rule.fail(errc::overflow) << what << " is too large; the limit is " << INT64_MAX;
    for (std::size_t axis = 0; axis < spatial_rank; ++axis) {
      const std::int64_t value = at_least(rule, what, list.at(axis, least), least).least;
      if (!applies && value != 0) {
        rule.fail(errc::invalid_argument) << what << " is " << value << " but applies only to "
                                          << (&list == &w.output_pad ? "conv_transpose" : "padding::given");
      }
    }
  };
  check("size", w.size, 1, true);
  check("stride", w.stride, 1, true);
  check("dilation", w.dilation, 1, true);
  check("pad_before", w.pad_before, 0, w.padding == padding::given);
  check("pad_after", w.pad_after, 0, w.padding == padding::given);
  check("output_pad", w.output_pad, 0, transposed);
  at_least(rule, "groups", w.groups, 1);
  if (w.padding > padding::valid || w.rounding > rounding::exact) {
    rule.fail(errc::invalid_argument) << "the padding or the rounding is none of its enumerators";
  }
}

struct window_axis {
  term size;
  std::int64_t stride;
  std::int64_t dilation;
  std::int64_t before;
  std::int64_t after;
  std::int64_t output_pad;

  constexpr window_axis(const window& w, std::size_t axis, const term& taps) noexcept
      : size(taps),
        stride(w.stride.at(axis, 1)),
        dilation(w.dilation.at(axis, 1)),
        before(w.pad_before.at(axis, 0)),
        after(w.pad_after.at(axis, 0)),
        output_pad(w.output_pad.at(axis, 0)) {}

  /// From the first tap to the last, inclusive.
  [[nodiscard]] constexpr term span(auto& rule) const noexcept {
    return rule.add(rule.multiply(rule.subtract(size, 1), dilation), 1);
  }

  constexpr void describe(auto out) const noexcept {
    out << "a window of size " << size << ", stride " << stride << ", dilation " << dilation << " and padding "
        << before << "+" << after;
  }
};

constexpr term refuse_empty_output(auto& rule, const window_axis& w, const dimension& input) noexcept {
  rule.fail(errc::empty_window) << w << " leaves no output along " << input;
  return 1;
}

constexpr term slide(auto& rule, const window& whole, const window_axis& w, const dimension& input) noexcept {
  if (whole.padding == padding::same) {
    term extent = input.extent;
    return rule.at_least(extent, 1) ? rule.divide_up(extent, w.stride) : refuse_empty_output(rule, w, input);
  }
  const bool rounds_up = whole.rounding == rounding::ceil;
  const term span = w.span(rule);
  const term slack = rule.add(rule.add(w.before, w.after), rounds_up ? w.stride - 1 : 0);
  term room = rule.add(input.extent, rule.subtract(slack, span));
  if (!rule.at_least(room, 0)) return refuse_empty_output(rule, w, input);
  if (whole.rounding == rounding::exact && !rule.divides(room, w.stride)) {
    rule.fail(errc::not_divisible) << w << " does not end exactly at the end of " << input;
  }
  const term last = rule.divide_down(room, w.stride);
  if (!rounds_up) return rule.add(last, 1);
  // The last window counts only if it starts before the end of the input.
  const term starts = rule.divide_up(rule.add(input.extent, w.before), w.stride);
  term count = rule.add(last, rule.is_less(last, starts));
  return rule.at_least(count, 1) ? count : refuse_empty_output(rule, w, input);
}

constexpr term slide_transposed(auto& rule, const window& whole, const window_axis& w,
                                const dimension& input) noexcept {
  if (w.output_pad >= w.stride && w.output_pad >= w.dilation) {
    rule.fail(errc::invalid_argument) << "output_pad is " << w.output_pad << " but must be less than the stride, "
                                      << w.stride << ", or the dilation, " << w.dilation;
  }
  term extent = input.extent;
  if (!rule.at_least(extent, 1)) return refuse_empty_output(rule, w, input);
  if (whole.padding == padding::same) return rule.multiply(extent, w.stride);
  const term last_start = rule.multiply(rule.subtract(extent, 1), w.stride);
  const term reach = rule.add(w.span(rule), w.output_pad);
  term count = rule.add(last_start, rule.subtract(reach, rule.add(w.before, w.after)));
  return rule.at_least(count, 1) ? count : refuse_empty_output(rule, w, input);
}
}  // namespace dimlit::detail
