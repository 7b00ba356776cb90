#pragma once
#include <dimlit/errors/compile_error.hpp>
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

/// `layout_stride` needs one positive stride for each dimension.
struct to_mdspan_rule : gives_nothing {
  static constexpr const char* name = "to_mdspan";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const mapping_ref& mapping) noexcept {
    if (mapping.is_packed) return;
    mode_list<Number> modes{context, mapping};
    const Number empty = is_empty(context, mapping);
    for (std::size_t axis = 0; axis != mapping.rank; ++axis) {
      const Number stride = single_stride(context, mapping, modes, axis);
      const Number is_wrong =
          context.both(context.is_less(1, context.at(mapping, axis).extent), context.is_less(stride, 1));
      if (!context.holds(context.negation(unless_empty(context, empty, is_wrong)))) {
        context.fail(errc::needs_copy) << "axis " << axis << " of " << static_cast<const shape_ref&>(mapping)
                                       << " has the stride " << stride << ", and mdspan needs positive ones";
      }
    }
  }
};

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
constexpr error wrong_mdspan_rank() {
  return {say(error{errc::rank_mismatch})
          << "from_mdspan: layout " << access::pattern<Layout>() << " has " << counted{Layout::rank(), "dimension"}
          << " but the mdspan has " << M::rank()};
}

struct column_major_rule : gives_mapping {
  static constexpr const char* name = "from_mdspan";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const shape_ref& shape) noexcept {
    for (std::size_t axis = 0; axis != shape.rank; ++axis) out.push(count_elements(context, shape, 0, axis));
  }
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
    return extents.transform(
        [&](const shape_type& s) { return view{m.data_handle(), detail::run<column_major_rule>({}, s)}; });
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
  if constexpr (mapping_access<typename View::mapping_type>::is_packed || View::rank() == 0) {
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
  const auto checked = detail::try_run<detail::to_mdspan_rule>(v.mapping());
  return checked ? outcome{detail::mdspan_of<Family>(v)} : outcome{checked.error()};
}

/// `layout_right` for a packed view, else `layout_stride`.
template <detail::mdspan_family Family = default_mdspan, any_view View>
[[nodiscard]] constexpr auto to_mdspan(const View& v) {
  static_cast<void>(detail::run<detail::to_mdspan_rule>({}, v.mapping()));
  return detail::mdspan_of<Family>(v);
}

/// A view with these names, of any strided mdspan over a plain pointer.
template <detail::literal Names, detail::strided_mdspan M>
[[nodiscard]] constexpr auto from_mdspan([[maybe_unused]] const M& m) {
  using names = decltype(checked_type(static_cast<detail::layout_or_refusal<Names>*>(nullptr)));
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
    return result<void>{detail::parsed_literal<Names, detail::grammar::layout>::failure()};
  } else if constexpr (detail::layout_or_refusal<Names>::rank() != M::rank()) {
    return result<void>{detail::wrong_mdspan_rank<detail::layout_or_refusal<Names>, M>()};
  } else {
    return detail::try_view_of_mdspan<detail::layout_or_refusal<Names>>(m, std::make_index_sequence<M::rank()>{});
  }
}
}  // namespace dimlit
