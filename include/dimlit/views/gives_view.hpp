#pragma once
#include <cstdint>
#include <dimlit/mappings/gives_mapping.hpp>
#include <dimlit/views/view.hpp>

namespace dimlit::detail {
template <class T, any_mapping Mapping>
struct argument<view<T, Mapping>> : argument<Mapping> {
  static constexpr auto lower(const view<T, Mapping>& value) noexcept {
    return argument<Mapping>::lower(value.mapping());
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const view<T, Mapping>& value, std::int64_t*& inputs) noexcept {
    argument<Mapping>::load(value.mapping(), inputs);
  }
};

/// The base of a rule `apply(context, modes, mapping, ...)`, which makes a view of a view's elements. It appends the
/// dimensions, pushes their modes and may move the origin.
struct gives_view : gives_mapping {
  template <class View, class... Rest>
  using untyped = View;

  template <class Plan, class View>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const View& source,
                                                  const auto&... /*rest*/) noexcept {
    using shape_type = typename described<Plan, typename Plan::index_type>::shape;
    auto shape =
        shape_maker::from_open(static_cast<shape_type*>(nullptr),
                               stored_integers<typename Plan::index_type, shape_type::rank_dynamic()>::take(outputs));
    auto mapping = make_mapping(shape, typename described_modes<Plan>::type{}, outputs + shape_type::rank_dynamic());
    constexpr std::int64_t fixed = Plan::value.extra.origin;
    constexpr int last = Plan::value.code.slots - Plan::value.code.first_output - 1;
    // As an index, so that a narrow index type makes the arithmetic narrow.
    const auto origin = static_cast<typename Plan::index_type>(fixed == dynamic ? outputs[last < 0 ? 0 : last] : fixed);
    return view<typename View::element_type, decltype(mapping)>{unchecked_tag{}, source.data() + origin, mapping};
  }
};
}  // namespace dimlit::detail
