#pragma once
#include <dimlit/runtime/rules/gather.hpp>
#include <dimlit/runtime/rules/pad.hpp>
#include <dimlit/runtime/rules/repeat.hpp>
#include <dimlit/runtime/rules/slice.hpp>
#include <dimlit/typed/run.hpp>

namespace dimlit {
namespace detail {
/// A bound of a slice is clamped anyway, so one beyond std::int64_t is no error.
template <integer_like Bound>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto saturate([[maybe_unused]] Bound bound) noexcept {
  if constexpr (integer_constant<Bound>) {
    return fixed_number<number{Bound::value}.saturated()>{};
  } else {
    return number{bound}.saturated();
  }
}
}  // namespace detail

/// Python's `[start:stop:step]` along one axis: bounds count from the end if negative, and are clamped.
template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1, any_shape S>
[[nodiscard]] constexpr auto slice(const S& s) {
  return detail::run<detail::slice_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Start>{},
                                         detail::fixed_number<Stop>{}, detail::fixed_number<Step>{});
}
template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1, any_shape S>
constexpr auto try_slice(const S& s) {
  return detail::try_run<detail::slice_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Start>{},
                                             detail::fixed_number<Stop>{}, detail::fixed_number<Step>{});
}

template <detail::axis_literal Axis, any_shape S, detail::integer_like Start, detail::integer_like Stop,
          detail::integer_like Step = detail::fixed_number<1>>
[[nodiscard]] constexpr auto slice(const S& s, Start start, Stop stop, Step step = {}) {
  return detail::run<detail::slice_rule>({}, s, detail::constant<Axis>{}, detail::saturate(start),
                                         detail::saturate(stop), detail::saturate(step));
}
template <detail::axis_literal Axis, any_shape S, detail::integer_like Start, detail::integer_like Stop,
          detail::integer_like Step = detail::fixed_number<1>>
constexpr auto try_slice(const S& s, Start start, Stop stop, Step step = {}) {
  return detail::try_run<detail::slice_rule>(s, detail::constant<Axis>{}, detail::saturate(start),
                                             detail::saturate(stop), detail::saturate(step));
}

template <any_shape S>
[[nodiscard]] constexpr auto slice(const S& s, const detail::axis_ref& axis, detail::number start, detail::number stop,
                                   detail::number step = 1) {
  return detail::run<detail::slice_rule>({}, s, axis, start.saturated(), stop.saturated(), step.saturated());
}
template <any_shape S>
constexpr auto try_slice(const S& s, const detail::axis_ref& axis, detail::number start, detail::number stop,
                         detail::number step = 1) {
  return detail::try_run<detail::slice_rule>(s, axis, start.saturated(), stop.saturated(), step.saturated());
}

/// Adds elements at both ends of one axis. Negative padding crops.
template <detail::axis_literal Axis, std::int64_t Before, std::int64_t After, any_shape S>
[[nodiscard]] constexpr auto pad(const S& s) {
  return detail::run<detail::pad_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Before>{},
                                       detail::fixed_number<After>{});
}
template <detail::axis_literal Axis, std::int64_t Before, std::int64_t After, any_shape S>
constexpr auto try_pad(const S& s) {
  return detail::try_run<detail::pad_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Before>{},
                                           detail::fixed_number<After>{});
}

template <detail::axis_literal Axis, any_shape S, detail::integer_like Before, detail::integer_like After>
[[nodiscard]] constexpr auto pad(const S& s, Before before, After after) {
  return detail::run<detail::pad_rule>({}, s, detail::constant<Axis>{}, before, after);
}
template <detail::axis_literal Axis, any_shape S, detail::integer_like Before, detail::integer_like After>
constexpr auto try_pad(const S& s, Before before, After after) {
  return detail::try_run<detail::pad_rule>(s, detail::constant<Axis>{}, before, after);
}

template <any_shape S, detail::integer_like Before, detail::integer_like After>
[[nodiscard]] constexpr auto pad(const S& s, const detail::axis_ref& axis, Before before, After after) {
  return detail::run<detail::pad_rule>({}, s, axis, before, after);
}
template <any_shape S, detail::integer_like Before, detail::integer_like After>
constexpr auto try_pad(const S& s, const detail::axis_ref& axis, Before before, After after) {
  return detail::try_run<detail::pad_rule>(s, axis, before, after);
}

/// Multiplies one extent.
template <detail::axis_literal Axis, std::int64_t Times, any_shape S>
[[nodiscard]] constexpr auto repeat(const S& s) {
  return detail::run<detail::repeat_rule>({}, s, detail::constant<Axis>{}, detail::fixed_number<Times>{});
}
template <detail::axis_literal Axis, std::int64_t Times, any_shape S>
constexpr auto try_repeat(const S& s) {
  return detail::try_run<detail::repeat_rule>(s, detail::constant<Axis>{}, detail::fixed_number<Times>{});
}

template <detail::axis_literal Axis, any_shape S, detail::integer_like Times>
[[nodiscard]] constexpr auto repeat(const S& s, Times times) {
  return detail::run<detail::repeat_rule>({}, s, detail::constant<Axis>{}, times);
}
template <detail::axis_literal Axis, any_shape S, detail::integer_like Times>
constexpr auto try_repeat(const S& s, Times times) {
  return detail::try_run<detail::repeat_rule>(s, detail::constant<Axis>{}, times);
}

template <any_shape S, detail::integer_like Times>
[[nodiscard]] constexpr auto repeat(const S& s, const detail::axis_ref& axis, Times times) {
  return detail::run<detail::repeat_rule>({}, s, axis, times);
}
template <any_shape S, detail::integer_like Times>
constexpr auto try_repeat(const S& s, const detail::axis_ref& axis, Times times) {
  return detail::try_run<detail::repeat_rule>(s, axis, times);
}

/// Puts the shape of the indices in the place of one axis.
template <detail::axis_literal Axis, any_shape S, any_shape Indices>
[[nodiscard]] constexpr auto gather(const S& s, const Indices& indices) {
  return detail::run<detail::gather_rule>({}, s, detail::constant<Axis>{}, indices);
}
template <detail::axis_literal Axis, any_shape S, any_shape Indices>
constexpr auto try_gather(const S& s, const Indices& indices) {
  return detail::try_run<detail::gather_rule>(s, detail::constant<Axis>{}, indices);
}

template <any_shape S, any_shape Indices>
[[nodiscard]] constexpr auto gather(const S& s, const detail::axis_ref& axis, const Indices& indices) {
  return detail::run<detail::gather_rule>({}, s, axis, indices);
}
template <any_shape S, any_shape Indices>
constexpr auto try_gather(const S& s, const detail::axis_ref& axis, const Indices& indices) {
  return detail::try_run<detail::gather_rule>(s, axis, indices);
}
}  // namespace dimlit
