#pragma once
#include <dimlit/typed/refusal.hpp>
//
#include <array>
#include <cstddef>
#include <dimlit/dimlit.hpp>
#include <dimlit/integrations/mdspan_families.hpp>
#include <span>

// Conversions to and from mdspan that keep static extents.
namespace dimlit {
namespace detail {
template <class Family>
concept mdspan_family = requires { typename Family::layout_stride; };

template <class M>
concept strided_mdspan = std::is_pointer_v<typename M::data_handle_type> &&
                         std::is_same_v<typename M::reference, typename M::element_type&> && M::is_always_strided();

/// Why mdspan cannot hold a mapping, if it cannot: `layout_stride` needs positive strides.
template <std::size_t Rank>
constexpr bool fits_mdspan(const geometry<Rank>& mapping, const shape_ref& shape, const complaint& complain) noexcept {
  if (mapping.block_axis != not_found)
    return complain(errc::needs_copy, blocked_dimension{shape, mapping.block_axis, mapping.block});
  for (std::size_t axis = 0; axis != Rank && !mapping.is_empty(); ++axis) {
    if (mapping.extents[axis] > 1 && mapping.strides[axis] <= 0 && mapping.strides[axis] != dynamic) {
      return complain(errc::needs_copy, "axis ", axis, " of ", shape, " has the stride ", mapping.strides[axis],
                      ", and mdspan needs positive ones");
    }
  }
  return true;
}

template <class View>
constexpr verdict judge_for_mdspan() {
  error failure{errc::needs_copy};
  if (fits_mdspan(View::mapping_type::detail_fixed::value, access::pattern<typename View::shape_type>(),
                  {"to_mdspan", &failure}))
    return {};
  return failure;
}

template <class Layout, class Extents>
struct mdspan_shape;

template <class Layout, template <class, std::size_t...> class Extents, class Index, std::size_t... Static>
struct mdspan_shape<Layout, Extents<Index, Static...>> {
  using type =
      shape_of<Index, Layout, (Static == std::dynamic_extent ? open_extent : static_cast<std::int64_t>(Static))...>;

  /// Which axis of a 2 by 3 array has the stride 1, if the layout alone decides it: 1 for right, 0 for left.
  template <class Order>
  static constexpr int unit_axis() noexcept {
    using probe = typename Order::template mapping<Extents<Index, 2, 3>>;
    if constexpr (probe::is_always_exhaustive()) return probe{}.stride(1) == 1 ? 1 : 0;
    return -1;
  }
};

template <class Layout, class M>
constexpr verdict wrong_mdspan_rank() {
  return {say(error{errc::rank_mismatch})
          << "from_mdspan: layout " << Layout::detail_names() << " has " << counted{Layout::rank(), "dimension"}
          << " but the mdspan has " << M::rank()};
}

template <class S>
struct column_major {
  static constexpr geometry<S::rank()> value = [] {
    constexpr auto shape = static_geometry<S, packed_strides>::value;
    geometry<S::rank()> left = shape;
    std::int64_t stride = 1;
    for (std::size_t axis = 0; axis != S::rank(); ++axis) {
      left.strides[axis] = stride;
      static_cast<void>(scale(stride, shape.extents[axis]));
    }
    return left;
  }();
};

template <class Layout, class M, std::size_t... Axis>
constexpr auto try_view_of_mdspan(const M& m, std::index_sequence<Axis...> /*axes*/) {
  using traits = mdspan_shape<Layout, typename M::extents_type>;
  using shape_type = typename traits::type;
  const auto extents = dimlit::try_make<shape_type>(m.extent(Axis)...);
  constexpr int unit_axis = sizeof...(Axis) == 0 ? 1 : traits::template unit_axis<typename M::layout_type>();
  if constexpr (unit_axis == 1) {
    return extents.transform([&](const shape_type& s) { return view{m.data_handle(), s}; });
  } else if constexpr (unit_axis == 0) {
    const std::int64_t strides[] = {static_cast<std::int64_t>(m.stride(Axis))...};
    return extents.transform([&](const shape_type& s) {
      return view{m.data_handle(), mapping_for<shape_type, column_major<shape_type>>{unchecked_tag{}, s, strides}};
    });
  } else {
    return extents.and_then([&](const shape_type& s) { return dimlit::try_strided(s, m.stride(Axis)...); })
        .transform([&](const auto& mapping) { return view{m.data_handle(), mapping}; });
  }
}
}  // namespace detail

template <detail::mdspan_family Family = default_mdspan, class Form, std::int64_t... Extents>
[[nodiscard]] constexpr auto to_extents([[maybe_unused]] const basic_shape<Form, Extents...>& s) noexcept {
  using extents_type =
      typename Family::template extents<typename Form::index_type,
                                        (Extents < 0 ? std::dynamic_extent : static_cast<std::size_t>(Extents))...>;
  return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
    return extents_type{s.template get<Axis>()...};
  }(std::make_index_sequence<sizeof...(Extents)>{});
}

namespace detail {
template <class Family, class View>
constexpr auto mdspan_of(const View& v) {
  const auto extents = dimlit::to_extents<Family>(v.shape());
  using extents_type = std::remove_const_t<decltype(extents)>;
  if constexpr (View::mapping_type::detail_is_packed || View::rank() == 0) {
    return typename Family::template mdspan<typename View::element_type, extents_type, typename Family::layout_right>{
        v.data(), extents};
  } else {
    using strided_type =
        typename Family::template mdspan<typename View::element_type, extents_type, typename Family::layout_stride>;
    typename Family::template array<typename View::index_type, View::rank()> strides{};
    for (std::size_t axis = 0; axis != View::rank(); ++axis) {
      // One that is never used may be anything here, but must be positive there.
      strides[axis] = v.mapping().strides()[axis] > 0 ? v.mapping().strides()[axis] : 1;
    }
    return strided_type{v.data(), typename strided_type::mapping_type{extents, strides}};
  }
}
}  // namespace detail

template <detail::mdspan_family Family = default_mdspan, any_view View>
constexpr auto try_to_mdspan(const View& v) {
  using outcome = result<decltype(detail::mdspan_of<Family>(v))>;
  error failure{errc::needs_copy};
  if (!detail::fits_mdspan(v.mapping().detail_geometry(), detail::access::ref(v.shape()), {"to_mdspan", &failure}))
    return outcome{failure};
  return outcome{detail::mdspan_of<Family>(v)};
}

/// `layout_right` for a packed view, else `layout_stride`.
template <detail::mdspan_family Family = default_mdspan, any_view View>
[[nodiscard]] constexpr auto to_mdspan([[maybe_unused]] const View& v) {
  if constexpr (View::mapping_type::detail_is_packed) {
    return detail::mdspan_of<Family>(v);
  } else if constexpr (detail::judge_for_mdspan<View>().code != errc{}) {
    return refuse(detail::mistake<detail::judge_for_mdspan<View>>);
  } else {
    return dimlit::try_to_mdspan<Family>(v).value();
  }
}

/// A view with these names, of any strided mdspan over a plain pointer.
template <detail::literal Names, detail::strided_mdspan M>
[[nodiscard]] constexpr auto from_mdspan([[maybe_unused]] const M& m) {
  using names = decltype(settled(static_cast<detail::layout_or_refusal<Names>*>(nullptr)));
  if constexpr (detail::is_placeholder<names>) {
    return names{};
  } else if constexpr (names::rank() != M::rank()) {
    return refuse(detail::mistake<detail::wrong_mdspan_rank<names, M>>);
  } else {
    return detail::try_view_of_mdspan<names>(m, std::make_index_sequence<M::rank()>{}).value();
  }
}

template <detail::literal Names, detail::strided_mdspan M>
constexpr auto try_from_mdspan([[maybe_unused]] const M& m) {
  if constexpr (!detail::parsed_literal<Names, detail::grammar::layout>::value.is_valid) {
    return result<void>{detail::parsed_literal<Names, detail::grammar::layout>::failure().to_error()};
  } else if constexpr (detail::layout_or_refusal<Names>::rank() != M::rank()) {
    return result<void>{detail::wrong_mdspan_rank<detail::layout_or_refusal<Names>, M>().to_error()};
  } else {
    return detail::try_view_of_mdspan<detail::layout_or_refusal<Names>>(m, std::make_index_sequence<M::rank()>{});
  }
}
}  // namespace dimlit
