#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/results/gives_any_mapping.hpp>

namespace dimlit {
namespace detail {
/// Checks a swizzle, and that the offsets under it are not negative and stay within the index type.
template <class Number>
constexpr void check_swizzle(const short_list<Number>& list) noexcept {
  rule_context<Number>& context = list.context;
  const auto [bits, base, shift] = list.swizzle;
  const auto distance = larger<std::int64_t>(shift, -std::int64_t{shift});
  const auto fail = [&](errc code) { return context.fail(code) << "the swizzle of " << shown(list); };
  if (bits < 0 || base < 0) fail(errc::invalid_argument) << " has a negative number of bits";
  if (distance < bits) fail(errc::invalid_argument) << " must shift by at least its " << bits << " bits";
  if (const std::int64_t top = distance + base + bits; top > 62 || (top > 0 && context.largest() >> (top - 1) == 0)) {
    fail(errc::overflow) << " uses more bits than the index type has";
  }
  if (context.failed()) return;
  const Number empty = list.is_empty();
  Number end = list.origin;
  if (!context.at_least(end, reach_of(list, empty, -1))) fail(errc::invalid_argument) << " meets negative offsets";
  Number limit = context.largest() / list.swizzle.run() * list.swizzle.run() - 1;
  if (!context.try_add(end, reach_of(list, empty, 1)) || !context.at_least(limit, end)) {
    fail(errc::overflow) << " gives offsets that do not fit the index type";
  }
}

/// Refuses a swizzle or an origin.
template <class Number>
constexpr void require_linear(const short_list<Number>& list, const char* consequence) noexcept {
  if (list.is_linear()) return;
  if (!list.swizzle.is_on() && !list.origin.known()) return refuse_unknown(list);
  list.context.fail(errc::invalid_argument)
      << shown(list) << (list.swizzle.is_on() ? " is swizzled, so " : " has an origin, so ") << consequence;
}

/// Makes `plain` under a swizzle the result.
template <class Number>
constexpr void push_swizzled(short_list<Number>& out, const short_list<Number>& plain, xor_swizzle swizzle) noexcept {
  if (plain.swizzle.is_on()) return require_linear(plain, "it cannot take another swizzle");
  out.push_all(plain);
  out.names = plain.names;
  out.origin = plain.origin;
  append_dimensions(out, names_from{plain.names});
  if (swizzle.bits == 0) return;
  out.swizzle = swizzle;
  check_swizzle(out);
}

struct swizzle_rule : gives_any_mapping {
  static constexpr const char* name = "swizzle";
  static constexpr kinds takes = kind::mapping | kind::view;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const mapping_ref& mapping,
                              int bits, int base, int shift, bool is_view) noexcept {
    const short_list<Number> plain{context, mapping};
    push_swizzled(out, plain, {bits, base, shift});
    if (!is_view || context.failed()) return;
    const Number empty = plain.is_empty();
    const Number needed = span_of(out, empty);
    if (Number held = span_of(plain, empty); !context.at_least(held, needed)) {
      context.fail(errc::out_of_bounds) << shown(out) << " spans " << needed << " elements but the view spans " << held;
    }
  }
};
}  // namespace detail

/// CuTe's `Swizzle<Bits, Base, Shift>`, in elements: `Bits` bits of each offset, from bit `Base` up, are XORed with
/// those that lie `Shift` above them. A view fails if that could lead past its last element.
template <int Bits, int Base, int Shift = Bits, detail::forwarded_operand Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto swizzle(Mapping&& m) {
  using rule = detail::swizzle_rule;
  using is_view = detail::constant<detail::view_like<Mapping>>;
  return detail::run<rule>({}, detail::operand(static_cast<Mapping&&>(m)), detail::constant<Bits>{},
                           detail::constant<Base>{}, detail::constant<Shift>{}, is_view{});
}

/// `swizzle`, returning its error in place of raising it.
template <int Bits, int Base, int Shift = Bits, detail::forwarded_operand Mapping>
constexpr auto try_swizzle(Mapping&& m) {
  return detail::try_run<detail::swizzle_rule>(detail::operand(static_cast<Mapping&&>(m)), detail::constant<Bits>{},
                                               detail::constant<Base>{}, detail::constant<Shift>{},
                                               detail::constant<detail::view_like<Mapping>>{});
}

DIMLIT_DETAIL_BY_VALUE(swizzle, (int Bits, int... Rest, ), (Bits, Rest...))
}  // namespace dimlit
