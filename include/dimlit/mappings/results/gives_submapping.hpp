#pragma once
#include <cstdint>
#include <dimlit/mappings/results/gives_mapping.hpp>

namespace dimlit::detail {
/// The base of a rule `apply(context, out, mapping, modes, ...)`, which picks or reorders a mapping's offsets. It
/// appends the result's dimensions to the context and pushes their modes to `out`. If the first element changes, it
/// sets `out.origin` to the distance from the old one.
struct gives_submapping : gives_dimensions_and_modes<max_modes> {
  static constexpr kinds takes = kind::with_strides;
  static constexpr bool checks_strides = true;
  static constexpr bool runs_on_integers = false;

  template <class First, class... Rest>
  using untyped = type_if<all_typed<First, Rest...>, First, basic_dyn_mapping<max_mapping_modes>>;

  template <class Rule, class Number>
  static constexpr extra_of<Rule, Number> evaluate(rule_context<Number>& context, mapping_ref source,
                                                   const auto&... rest) {
    // Only a type can say that it is packed. A run-time result needs its modes.
    source.is_packed = source.is_packed && context.is_result_typed();
    const mode_list<Number> modes{context, source};
    context.limit_rank(Number::most_axes);
    mode_list<Number> out{context};
    out.swizzle = modes.swizzle;
    if (modes.rank == source.rank) Rule::apply(context, out, source, modes, rest...);
    const Number moved = place_origin(out, modes, Rule::has_handle);
    if (!context.is_result_typed()) static_cast<void>(require_extents(context, context.result().ref()));
    auto found = describe_modes(out, context.result().extents);
    found.moved = context.failed() ? 0 : context.output(moved);
    return found;
  }

 private:
  /// Shares the distance between the result's origin and a view's handle, and returns the handle's part. Under a
  /// swizzle a handle can move only by whole periods, and only if no offset then becomes negative.
  template <class Number>
  static constexpr Number place_origin(mode_list<Number>& out, const mode_list<Number>& modes,
                                       bool has_handle) noexcept {
    rule_context<Number>& context = out.context;
    const Number distance = std::exchange(out.origin, 0);
    const std::int64_t largest = context.largest();
    if (has_handle && !modes.swizzle.is_on()) {
      if (modes.origin.is(0)) return distance;
      return context.add_within(distance, context.select(modes.is_empty(), 0, modes.origin), largest);
    }
    bool moves_handle = has_handle && distance.least >= 0;
    for (const mode_of<Number>& next : out) moves_handle = moves_handle && next.stride.least >= 0;
    const std::int64_t period = modes.swizzle.period();
    out.origin =
        context.add_within(modes.origin, moves_handle ? context.remainder(distance, period) : distance, largest);
    out.is_packed = out.is_packed && out.origin.is(0);
    return moves_handle ? context.multiply_within(context.divide_down(distance, period), period, largest) : 0;
  }
};
}  // namespace dimlit::detail
