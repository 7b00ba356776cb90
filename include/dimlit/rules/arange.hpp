#pragma once

#include <cstdint>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct arange_rule : gives_shape {
  static constexpr const char* name = "arange";

  template <class... Arguments>
  using index_type = std::int64_t;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const input_number& given_start,
                              const input_number& given_stop, const input_number& given_step) noexcept {
    const Number start = context.extent(given_start, -INT64_MAX);
    const Number stop = context.extent(given_stop, -INT64_MAX);
    const Number step = context.extent(given_step, -INT64_MAX);
    if (!context.not_zero(step)) context.fail(errc::invalid_argument) << "the step is 0";
    if (context.failed()) return;
    const Number falls = context.is_less(step, 0);
    const Number low = context.select(falls, stop, start);
    const Number high = context.larger(context.select(falls, start, stop), low);
    Number distance = context.add(high, context.subtract(0, low));
    // It is never negative, which its range does not show. A traced program needs no step to know that.
    distance = context.is_tracing() && !distance.known() ? context.at_run_time(distance, 0, distance.highest())
                                                         : context.larger(distance, 0);
    context.append({context.divide_up(distance, context.larger(context.magnitude(step), 1))});
  }
};
}  // namespace detail

/// The shape of NumPy's arange: one dimension, which counts the steps from `Start` that come before `Stop`.
template <std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1>
[[nodiscard]] constexpr auto arange() {
  return detail::run<detail::arange_rule>({}, detail::fixed_number<Start>{}, detail::fixed_number<Stop>{},
                                          detail::fixed_number<Step>{});
}

/// `arange`, returning its error in place of raising it.
template <std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1>
constexpr auto try_arange() {
  return detail::try_run<detail::arange_rule>(detail::fixed_number<Start>{}, detail::fixed_number<Stop>{},
                                              detail::fixed_number<Step>{});
}

/// The shape of NumPy's arange, for numbers that are chosen at run time.
template <detail::extent_like Start, detail::extent_like Stop, detail::extent_like Step = detail::fixed_number<1>>
[[nodiscard]] constexpr auto arange(Start start, Stop stop, Step step = {}) {
  return detail::run<detail::arange_rule>({}, start, stop, step);
}

/// `arange`, returning its error in place of raising it.
template <detail::extent_like Start, detail::extent_like Stop, detail::extent_like Step = detail::fixed_number<1>>
constexpr auto try_arange(Start start, Stop stop, Step step = {}) {
  return detail::try_run<detail::arange_rule>(start, stop, step);
}

/// The shape of NumPy's arange from 0.
template <detail::extent_like Stop>
[[nodiscard]] constexpr auto arange(Stop stop) {
  return detail::run<detail::arange_rule>({}, detail::fixed_number<0>{}, stop, detail::fixed_number<1>{});
}

/// `arange`, returning its error in place of raising it.
template <detail::extent_like Stop>
constexpr auto try_arange(Stop stop) {
  return detail::try_run<detail::arange_rule>(detail::fixed_number<0>{}, stop, detail::fixed_number<1>{});
}
}  // namespace dimlit
