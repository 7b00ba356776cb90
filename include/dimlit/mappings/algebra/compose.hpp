#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/algebra/by_axis.hpp>
#include <dimlit/mappings/algebra/composition.hpp>

namespace dimlit {
namespace detail {
/// Whether `b`'s offsets are sure to be indices below `size`. It fails if they are sure not to be.
template <class Number>
constexpr bool check_range(const composition<Number>& after, const short_list<Number>& b,
                           const list_part<Number>& given, const Number& size, const Number& empty) noexcept {
  rule_context<Number>& context = b.context;
  // Padding and swizzles are counted in full, so then only the offsets themselves can show a mistake.
  bool is_exact = b.is_linear();
  for (std::size_t axis = 0; axis != b.rank; ++axis) is_exact = is_exact && !b.axes[axis].is_padded;
  if (!is_exact && !require_known(b)) return false;
  const Number below = depth_of(b, empty);
  const Number highest =
      b.is_linear() ? reach_of(b, empty, 1) : context.subtract(context.larger(span_of(b, empty), 1), 1);
  if (!is_exact && size.is(0) && empty.is(0)) after.refuse_range(given, known_flat(b, 0));
  if (!is_exact) return empty.is(1) || (below.is(0) && highest.value() < size.value());
  if (!context.holds(context.is_equal(below, 0))) after.refuse_range(given, context.subtract(0, below));
  if (!context.holds(context.either(empty, context.is_less(highest, size)))) after.refuse_range(given, highest);
  return true;
}

/// Where coalesced modes put `count` bits of an index, from bit `first` up. It is -1 unless the modes only move runs of
/// bits about, and these stay together.
template <class Number>
[[nodiscard]] constexpr int moved_bits(const short_list<Number>& flat, int first, int count) noexcept {
  int found = -1;
  int from = 0;
  std::int64_t taken = 0;
  for (std::size_t place = 0; place != flat.count; ++place) {
    const auto [extent, stride] = flat.modes[place];
    const bool is_last = place + 1 == flat.count;
    if (!extent.known() || !stride.known() || stride.value() <= 0 || extent.value() <= 0) return -1;
    const int to = bit_width(stride.value() - 1);
    const int width = bit_width(extent.value() - 1);
    if (to + width > 62 || stride.value() != std::int64_t{1} << to) return -1;
    const std::int64_t bits = ((std::int64_t{1} << width) - 1) << to;
    if ((!is_last && extent.value() != std::int64_t{1} << width) || (taken & bits) != 0) return -1;
    taken |= bits;
    // Above a lone mode there are only zeros.
    if (first >= from && (first + count <= from + width || flat.count == 1)) found = first - from + to;
    from += width;
  }
  return found;
}

/// Moves `b`'s swizzle outside `a`, if `a` keeps each of its two runs of bits together. There it may cancel `a`'s own.
template <class Number>
constexpr void pass_swizzle(short_list<Number>& out, const list_part<Number>& a, short_list<Number>& parts) noexcept {
  short_list<Number> flat{out.context};
  if (push_coalesced(flat, a.list, a.first, a.end) != a.end || !out.origin.is(0)) return;
  const auto [bits, base, shift] = parts.swizzle;
  const int low = moved_bits(flat, base, bits);
  const int high = moved_bits(flat, base + larger(shift, -shift), bits);
  if (low < 0 || high < 0) return;
  const xor_swizzle moved{bits, smaller(low, high), shift < 0 ? low - high : high - low};
  if (out.swizzle.is_on() && out.swizzle != moved) return;
  out.swizzle = out.swizzle.is_on() ? xor_swizzle{} : moved;
  parts.swizzle = {};
}

/// Moves `b`'s origin outside `a`, if `a` only multiplies.
template <class Number>
constexpr void pass_origin(short_list<Number>& out, const list_part<Number>& a, short_list<Number>& parts) noexcept {
  if (parts.origin.is(0) || !out.origin.known() || parts.is_empty().is(1)) return;
  short_list<Number> flat{out.context};
  if (push_coalesced(flat, a.list, a.first, a.end) != a.end || flat.count != 1 || !flat.modes[0].stride.known()) return;
  out.origin = out.origin.value() + std::exchange(parts.origin, 0).value() * flat.modes[0].stride.value();
}

template <class Number>
constexpr void push_composed(short_list<Number>& out, const list_part<Number>& a, const list_part<Number>& b) noexcept {
  rule_context<Number>& context = out.context;
  short_list<Number> parts{context};
  for (std::size_t axis = b.first; axis != b.end; ++axis) push_coalesced(parts, b.list, axis, axis + 1);
  parts.swizzle = b.list.swizzle;
  parts.origin = b.list.origin;
  const Number empty = b.list.is_empty();
  const Number size = size_of_axes(a.list, a.first, a.end);
  composition<Number> after{a, context.either(empty, a.list.is_empty())};
  const bool is_in_range = check_range(after, parts, b, size, empty);
  if (parts.swizzle.is_on() && is_in_range) pass_swizzle(out, a, parts);
  if (!parts.swizzle.is_on() && is_in_range) pass_origin(out, a, parts);
  after.push(out, parts, is_in_range, b);
}

struct compose_rule : gives_any_mapping {
  static constexpr const char* name = "compose";
  static constexpr kinds takes = kind::mapping_or_view;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out, const mapping_ref& outer,
                              const auto& inner, bool by_axis) noexcept {
    const short_list<Number> a{context, outer};
    const short_list<Number> b = tiler_modes(context, inner);
    if (!has_axes_for(a, b, by_axis)) return;
    out.swizzle = a.swizzle;
    out.origin = a.origin;
    if (by_axis) {
      // The dimensions that are dropped stay at index 0.
      for (std::size_t axis = b.rank; axis != a.rank; ++axis) {
        if (context.holds(context.either(b.is_empty(), context.is_less(0, a.axes[axis].size)))) continue;
        context.fail(errc::out_of_bounds) << "axis " << axis << " of " << shown(a) << " is empty, and has no tiler";
      }
      for (std::size_t axis = 0; axis != b.rank; ++axis)
        push_composed<Number>(out, {a, axis, axis + 1}, {b, axis, axis + 1});
    } else {
      push_composed<Number>(out, {a, 0, a.rank}, {b, 0, b.rank});
    }
    append_dimensions(out, names_from{by_axis ? a.names : b.names});
    // A padded block counts in full, and so may reach past `a`.
    bool is_padded = false;
    for (std::size_t axis = 0; axis != out.rank; ++axis) is_padded = is_padded || out.axes[axis].is_padded;
    if (is_padded) check_offsets(out);
    if (b.swizzle.is_on() && out.swizzle.is_on()) check_swizzle(out);
  }
};
}  // namespace detail

/// `a` after `b`: it has `b`'s dimensions, and `flat(i)` is `a.flat(b.flat(i))`. If `a` is a view, so is the result.
template <detail::forwarded_operand A, detail::tiler_operand B>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto compose(A&& a, DIMLIT_DETAIL_IN(B) b) {
  return detail::run<detail::compose_rule>({}, detail::operand(static_cast<A&&>(a)), b, detail::axis_flag<B>{});
}

/// `compose`, returning its error in place of raising it.
template <detail::forwarded_operand A, detail::tiler_operand B>
constexpr auto try_compose(A&& a, DIMLIT_DETAIL_IN(B) b) {
  return detail::try_run<detail::compose_rule>(detail::operand(static_cast<A&&>(a)), b, detail::axis_flag<B>{});
}

DIMLIT_DETAIL_BY_VALUE(compose, (), ())
}  // namespace dimlit
