#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/complement.hpp>
#include <dimlit/mappings/algebra/compose.hpp>

namespace dimlit {
namespace detail {
/// A mapping's coalesced modes by rising stride, each with what it counts of the flat index.
template <class Number>
struct sorted_modes {
  struct item {
    std::int64_t extent;
    std::int64_t stride;
    std::int64_t weight;
  };

  item at[max_mapping_modes];
  std::size_t count = 0;

  constexpr explicit sorted_modes(const short_list<Number>& from) noexcept {
    if (!from.origin.is(0)) require_linear(from, "its inverse is no mapping");
    short_list<Number> flat{from.context};
    if (!require_known(from) || !push_unpadded(flat, from, 0, from.rank)) return;
    const auto order = by_stride(flat);
    for (; count != flat.count; ++count) {
      const std::size_t place = order.at[count];
      const Number weight = flat.block({1, 0, static_cast<std::uint8_t>(place), false});
      at[count] = {flat.modes[place].extent.value(), flat.modes[place].stride.value(), weight.value()};
    }
  }
};

/// Makes the result the inverse of `from`, given that of its modes as a dimension that is still being built.
template <class Number>
constexpr void append_inverse(short_list<Number>& out, short_list<Number>& modes,
                              const short_list<Number>& from) noexcept {
  modes.close();
  short_list<Number> flat{out.context};
  if (!out.context.failed()) check_extents(modes);
  if (out.context.failed()) return;
  if (from.swizzle.is_on()) {
    // A swizzle is its own inverse, within a whole number of its runs.
    const Number size = modes.axes[0].size;
    if (size.value() % from.swizzle.run() != 0) return require_linear(from, "no inverse was found");
    short_list<Number> undone{out.context, {size, 1}};
    undone.swizzle = from.swizzle;
    push_composed<Number>(flat, {modes}, {undone});
    if (out.context.failed()) return;
    out.swizzle = flat.swizzle;
  } else {
    push_coalesced(flat, modes, 0, 1);
  }
  push_each_mode(out, flat, 0);
  append_dimensions(out, names_from{});
  check_offsets(out);
  if (out.swizzle.is_on()) check_swizzle(out);
}

struct right_inverse_rule : gives_any_mapping {
  static constexpr const char* name = "right_inverse";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out,
                              const mapping_ref& mapping) noexcept {
    const short_list<Number> from{context, mapping};
    const sorted_modes<Number> modes{from};
    // Modes may share a stride, so find for each how far the best chain of them goes.
    std::int64_t reach[max_mapping_modes]{};
    const auto best_with = [&](std::int64_t stride) {
      std::size_t best = not_found;
      for (std::size_t i = 0; i != modes.count; ++i) {
        if (modes.at[i].stride == stride && (best == not_found || reach[i] > reach[best])) best = i;
      }
      return best;
    };
    const auto span = [&](std::size_t i) { return saturating_multiply(modes.at[i].extent, modes.at[i].stride); };
    for (std::size_t left = modes.count; left != 0; --left) {
      const std::size_t next = best_with(span(left - 1));
      reach[left - 1] = next == not_found ? span(left - 1) : reach[next];
    }
    short_list<Number> chain{context};
    if (modes.count != 0 && modes.at[0].extent == 0) chain.push(0, 0);
    for (std::size_t i = best_with(1); i != not_found; i = best_with(span(i))) {
      chain.push(modes.at[i].extent, modes.at[i].weight);
    }
    append_inverse(out, chain, from);
  }
};

struct left_inverse_rule : gives_any_mapping {
  static constexpr const char* name = "left_inverse";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, short_list<Number>& out,
                              const mapping_ref& mapping) noexcept {
    const short_list<Number> from{context, mapping};
    const sorted_modes<Number> modes{from};
    short_list<Number> digits{context};
    typename sorted_modes<Number>::item before{1, 1, 0};
    for (std::size_t i = 0; i != modes.count; ++i) {
      const mode_of<Number> next{modes.at[i].extent, modes.at[i].stride};
      const auto fail = [&](errc code) { return context.fail(code) << "the mode " << next << " of " << shown(from); };
      if (next.extent.value() < 2) {
        before = modes.at[i];
        continue;
      }
      if (next.stride.is(0)) continue;  // Its digit is taken to be 0.
      if (!next.stride.is_positive()) {
        fail(errc::invalid_argument) << " has a negative stride";
        return;
      }
      if (next.stride.value() % before.stride != 0 || next.stride.value() / before.stride < before.extent) {
        fail(errc::not_divisible) << " does not step evenly over the mode " << before.extent << ":" << before.stride;
        return;
      }
      digits.push(next.stride.value() / before.stride, before.weight);
      before = modes.at[i];
    }
    digits.push(before.extent, before.weight);
    append_inverse(out, digits, from);
  }
};
}  // namespace detail

/// The flat indices of the offsets 0, 1, 2, ..., as far as they go: `m.flat(r.flat(i)) == i`.
template <detail::any_operand Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto right_inverse(DIMLIT_DETAIL_IN(Mapping) m) {
  return detail::run<detail::right_inverse_rule>({}, m);
}

/// `right_inverse`, returning its error in place of raising it.
template <detail::any_operand Mapping>
constexpr auto try_right_inverse(DIMLIT_DETAIL_IN(Mapping) m) {
  return detail::try_run<detail::right_inverse_rule>(m);
}

/// From each offset of `m` back to its flat index: `r.flat(m.flat(i)) == i`. Where a stride of 0 repeats
/// an offset, it is the lowest such index.
template <detail::any_operand Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto left_inverse(DIMLIT_DETAIL_IN(Mapping) m) {
  return detail::run<detail::left_inverse_rule>({}, m);
}

/// `left_inverse`, returning its error in place of raising it.
template <detail::any_operand Mapping>
constexpr auto try_left_inverse(DIMLIT_DETAIL_IN(Mapping) m) {
  return detail::try_run<detail::left_inverse_rule>(m);
}
}  // namespace dimlit
