#pragma once
#include <cstdint>
#include <dimlit/mappings/gives_mapping.hpp>
#include <dimlit/views/routing.hpp>
#include <dimlit/views/view.hpp>

namespace dimlit::detail {
/// A rule sees only the shape of a user's own mapping, and fails if it asks for more.
template <foreign_mapping Mapping>
struct argument<Mapping> : typed_argument<mapping_ref, typename shape_of_mapping<Mapping>::index_type> {
  using stand_in = argument<packed_mapping<shape_of_mapping<Mapping>>>;

  static constexpr auto lower(const Mapping& value) { return stand_in::lower(dimlit::packed(value.shape()), true); }
  static constexpr auto describe(program& steps) noexcept { return stand_in::describe(steps, true); }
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

  template <class View, class... Rest>
  using untyped = View;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const mapping_ref& source, const auto&... rest) {
    const mode_list<Number> modes{context, source};
    mode_list<Number> out{context};
    Rule::apply(context, out, source, modes, rest...);
    out.swizzle = modes.swizzle;
    out.origin = context.add_within(modes.origin, out.origin, context.largest());
    return describe_modes(out, context.result().extents);
  }

  template <class Plan, class View>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const View& source,
                                                  const auto&... /*rest*/) noexcept {
    auto mapping = make_with_shape<Plan>(outputs);
    constexpr std::int64_t fixed = Plan::value.extra.swizzle.is_on ? 0 : Plan::value.extra.origin;
    constexpr int last = Plan::value.code.slots - Plan::value.code.first_output - 1;
    // As an index, so that a narrow index type makes the arithmetic narrow.
    const auto origin = static_cast<typename Plan::index_type>(fixed == dynamic ? outputs[last < 0 ? 0 : last] : fixed);
    return view<typename View::element_type, decltype(mapping)>{valid_tag{}, source.data() + origin, mapping};
  }
};
}  // namespace dimlit::detail
