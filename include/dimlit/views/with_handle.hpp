#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/formats/packed.hpp>
#include <dimlit/views/handle.hpp>

// How a view goes into a rule for mappings, and how a view comes out.
namespace dimlit {
template <class T, class Mapping>
class view;
template <class T>
class dyn_view;
}  // namespace dimlit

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

template <class T, class Mapping>
inline constexpr bool is_fixed<view<T, Mapping>> = own_mapping<Mapping> && is_fixed<Mapping>;

/// A rule for mappings, when it is given a view: the result is the view's handle, perhaps moved, and the new mapping.
template <class Rule>
struct with_handle : Rule {
  static constexpr bool has_handle = true;

  template <class View, class... Rest>
  using untyped = type_if<all_typed<View, Rest...>, View, dyn_view<elements_of<View>>>;

  template <class Plan, class View>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const View& source,
                                                  const auto&... /*rest*/) noexcept {
    auto mapping = detail::from_stored(static_cast<described_mapping<Plan>*>(nullptr), outputs);
    constexpr std::int64_t fixed = Plan::value.extra.moved;
    constexpr int last = Plan::value.code.outputs - 1;
    const auto moved = static_cast<std::ptrdiff_t>(fixed == dynamic ? outputs[last < 0 ? 0 : last] : fixed);
    using kept = typename elements<typename View::detail_elements>::template moved<Plan>;
    return view<kept, decltype(mapping)>{valid_tag{}, source.data() + moved, mapping};
  }

  template <class Plan, class View>
  DIMLIT_DETAIL_INLINE static constexpr auto make_constant(const View* source) noexcept {
    auto mapping = Rule::template make_constant<Plan>(source);
    return view<typename View::detail_elements, decltype(mapping)>{valid_tag{}, source->data(), mapping};
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& shape, const auto& found, const auto& source,
                                    const auto&... /*rest*/) noexcept {
    return {valid_tag{}, source.data() + static_cast<std::ptrdiff_t>(found.moved),
            make_dyn_mapping<typename Made::mapping_type>(shape, found)};
  }
};
}  // namespace dimlit::detail
