#pragma once
#include <cstddef>
#include <dimlit/dimlit.hpp>
#include <span>
#include <type_traits>

// Views of any library's mdspan.
namespace dimlit {
/// Specialise it as true for an mdspan accessor of yours whose `access(p, i)` is `p[i]`.
template <class Accessor>
inline constexpr bool is_plain_accessor = false;

namespace detail {
template <class M>
concept any_mdspan = requires {
  typename M::accessor_type;
  typename M::mapping_type;
};

/// The same library's mdspan with its default policies, which are `layout_right` and `default_accessor`.
template <template <class...> class Mdspan, class T, class Extents, class... Policies>
DIMLIT_DETAIL_HOST_DEVICE Mdspan<T, Extents> with_defaults(const Mdspan<T, Extents, Policies...>& given);

template <class M>
using default_of = decltype(detail::with_defaults(std::declval<M>()));

template <class M, class Accessor = typename M::accessor_type>
concept has_plain_accessor =
    is_plain_accessor<Accessor> || std::is_same_v<Accessor, typename default_of<M>::accessor_type> ||
    (std::is_same_v<typename Accessor::offset_policy, typename default_of<M>::accessor_type> &&
     requires { Accessor::byte_alignment; });

template <class M>
concept has_strides = M::rank() == 0 || requires(const typename M::mapping_type& mapping) { mapping.stride(0); };

template <class M>
concept is_layout_right = std::is_same_v<typename M::layout_type, typename default_of<M>::layout_type>;

template <class Extents>
struct mdspan_extents;

template <template <class, std::size_t...> class Extents, class Index, std::size_t... Static>
struct mdspan_extents<Extents<Index, Static...>> {
  template <class Layout>
  using shape =
      shape_of<Index, Layout, (Static == std::dynamic_extent ? spelled_dynamic : static_cast<std::int64_t>(Static))...>;

  template <class Order>
  using vector_mapping = typename Order::template mapping<Extents<Index, std::dynamic_extent>>;
  template <class Order>
  using matrix_mapping = typename Order::template mapping<Extents<Index, std::dynamic_extent, std::dynamic_extent>>;
};

/// Only the standard's layouts convert to `layout_right` at rank 1, and of the others only `layout_left` has no gaps.
template <class M, class Extents = mdspan_extents<typename M::extents_type>>
concept is_layout_left =
    !is_layout_right<M> && M::is_always_exhaustive() &&
    std::is_convertible_v<typename Extents::template vector_mapping<typename M::layout_type>,
                          typename Extents::template vector_mapping<typename default_of<M>::layout_type>> &&
    Extents::template matrix_mapping<typename M::layout_type>::is_always_exhaustive();

constexpr error mdspan_has_no_strides() {
  return {errc::needs_copy, "from_mdspan: the mdspan's layout has no strides; copy its elements instead"};
}

/// The mistake that the types prove. It has no code if they prove none.
template <class Layout, class M>
constexpr error mdspan_mistake() {
  if (Layout::rank() != M::rank()) {
    return say(error{errc::rank_mismatch})
           << "from_mdspan: layout " << access::pattern<Layout>() << " has " << counted{Layout::rank(), "dimension"}
           << " but the mdspan has " << M::rank();
  }
  if (!has_plain_accessor<M>) {
    return {errc::wrong_tensor,
            "from_mdspan: the accessor may do more than index a pointer; if it does not, specialise is_plain_accessor"};
  }
  return has_strides<M> ? error{no_error} : mdspan_has_no_strides();
}

template <class Layout, class M, std::size_t... Axis>
constexpr auto try_view_of_mdspan(const M& m, std::index_sequence<Axis...> /*axes*/) {
  using shape_type = typename mdspan_extents<typename M::extents_type>::template shape<Layout>;
  const auto extents = dimlit::try_make<shape_type>(m.extent(Axis)...);
  // A layout of the user's own may start anywhere.
  const auto origin = [&](const shape_type& s) {
    typename M::element_type* const first = m.data_handle();
    return s.size() == 0 ? first : first + m.mapping()(static_cast<typename M::index_type>(Axis * 0)...);
  };
  if constexpr (sizeof...(Axis) == 0 || is_layout_right<M>) {
    return extents.transform([&](const shape_type& s) { return view{origin(s), s}; });
  } else if constexpr (is_layout_left<M>) {
    return extents.transform([&](const shape_type& s) { return view{origin(s), dimlit::column_major(s)}; });
  } else {
    const auto strided = [&](const shape_type& s) -> decltype(dimlit::try_strided(s, m.stride(Axis)...)) {
      if (!m.is_strided()) return mdspan_has_no_strides();
      return dimlit::try_strided(s, m.stride(Axis)...);
    };
    return extents.and_then(strided).transform(
        [&](const auto& mapping) { return view{origin(mapping.shape()), mapping}; });
  }
}
}  // namespace detail

/// A view with these names, of any strided mdspan whose accessor is plain.
template <detail::literal Names, detail::any_mdspan M>
[[nodiscard]] constexpr auto from_mdspan([[maybe_unused]] const M& m) {
  using names = decltype(checked_type(static_cast<detail::layout_or_refusal<Names>*>(nullptr)));
  if constexpr (detail::is_placeholder<names>) {
    return names{};
  } else if constexpr (detail::mdspan_mistake<names, M>().code() != detail::no_error) {
    return refuse(detail::mistake<detail::mdspan_mistake<names, M>>);
  } else {
    return detail::try_view_of_mdspan<names>(m, std::make_index_sequence<M::rank()>{}).value();
  }
}

/// `from_mdspan`, returning its error in place of raising it.
template <detail::literal Names, detail::any_mdspan M>
constexpr auto try_from_mdspan([[maybe_unused]] const M& m) {
  using names = detail::layout_or_refusal<Names>;
  if constexpr (!detail::parsed_literal<Names, detail::grammar::layout>::value.is_valid) {
    return result<void>{detail::parsed_literal<Names, detail::grammar::layout>::failure()};
  } else if constexpr (detail::mdspan_mistake<names, M>().code() != detail::no_error) {
    return result<void>{detail::mdspan_mistake<names, M>()};
  } else {
    return detail::try_view_of_mdspan<names>(m, std::make_index_sequence<M::rank()>{});
  }
}
}  // namespace dimlit
