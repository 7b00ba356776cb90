#pragma once
#include <cstdint>
#include <dimlit/mappings/results/gives_mapping.hpp>
#include <dimlit/views/routing.hpp>
#include <dimlit/views/view.hpp>

namespace dimlit::detail {
/// A rule sees only the shape of a user's own mapping, and fails if it asks for more.
template <foreign_mapping Mapping>
struct argument<Mapping> : typed_argument<mapping_ref, typename shape_of_mapping<Mapping>::index_type> {
  using stand_in = argument<packed_mapping<shape_of_mapping<Mapping>>>;

  static constexpr auto lower(const Mapping& value) { return stand_in::lower(dimlit::packed(value.shape()), true); }
  static constexpr auto trace_inputs(program& steps) noexcept { return stand_in::trace_inputs(steps, true); }
  static constexpr void load(const Mapping& value, std::int64_t*& inputs) {
    stand_in::load(dimlit::packed(value.shape()), inputs);
  }
};

template <view_like View>
struct argument<View> : argument<typename View::mapping_type> {
  using offsets = argument<typename View::mapping_type>;

  static constexpr auto lower(const View& value) noexcept { return offsets::lower(value.mapping()); }

  DIMLIT_DETAIL_INLINE static constexpr void load(const View& value, std::int64_t*& inputs) noexcept {
    offsets::load(value.mapping(), inputs);
  }
};

/// The base of a rule `apply(context, out, mapping, modes, ...)`, which makes a view of a view's elements. It appends
/// the dimensions, pushes their modes and may move the origin.
struct gives_view : gives_mapping {
  static constexpr bool makes_view = true;

  struct extra : mapping_description<max_modes> {
    std::int64_t moved;  ///< How far the pointer moves.
  };

  template <class View, class... Rest>
  using untyped = View;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const mapping_ref& source, const auto&... rest) {
    const mode_list<Number> modes{context, source};
    mode_list<Number> out{context};
    Rule::apply(context, out, source, modes, rest...);
    const Number moved = move_origin(out, modes);
    const mapping_description<max_modes> found = describe_modes(out, context.result().extents);
    return {found, context.failed() ? 0 : context.output(moved)};
  }

  template <class Plan, class View>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const View& source,
                                                  const auto&... /*rest*/) noexcept {
    auto mapping = make_with_shape<Plan>(outputs);
    constexpr std::int64_t fixed = Plan::value.extra.moved;
    constexpr int last = Plan::value.code.slots - Plan::value.code.first_output - 1;
    const auto moved = static_cast<std::ptrdiff_t>(fixed == dynamic ? outputs[last < 0 ? 0 : last] : fixed);
    return view<typename View::element_type, decltype(mapping)>{valid_tag{}, source.data() + moved, mapping};
  }

 private:
  /// Returns how far the pointer moves. Under a swizzle it can move only by whole periods, and only if no offset then
  /// becomes negative. The rest goes into the mapping.
  template <class Number>
  static constexpr Number move_origin(mode_list<Number>& out, const mode_list<Number>& modes) noexcept {
    rule_context<Number>& context = out.context;
    const Number distance = std::exchange(out.origin, 0);
    if (!modes.swizzle.is_on) return distance;
    bool is_forward = distance.least >= 0;
    for (const mode_of<Number>& next : out) is_forward = is_forward && next.stride.least >= 0;
    const std::int64_t period = modes.swizzle.period();
    out.swizzle = modes.swizzle;
    out.origin = context.add_within(modes.origin, is_forward ? context.remainder(distance, period) : distance,
                                    context.largest());
    return is_forward ? context.multiply_within(context.divide_down(distance, period), period, context.largest()) : 0;
  }
};
}  // namespace dimlit::detail
