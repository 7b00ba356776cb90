#pragma once
#include <array>
#include <cstddef>
#include <dimlit/engine/arguments.hpp>
#include <dimlit/rules/select.hpp>
#include <dimlit/shapes/basic_layout.hpp>
#include <dimlit/shapes/get.hpp>
#include <dimlit/support/literal.hpp>

namespace dimlit {
namespace detail {
namespace bases {
/// `Owner` keeps two empty bases distinct, so that they can share an address.
template <class Owner>
struct nothing {};  // NOLINT(bugprone-crtp-constructor-accessibility): it is no CRTP base
}  // namespace bases

template <class Layout, auto Names>
constexpr error bad_selection() {
  const std::int64_t extents[Layout::rank() + 1]{};
  shape_ref names = access::pattern<Layout>();
  names.extents = extents;
  constexpr auto text = Names;
  return explain_values<select_rule, interval, max_rank, shape_ref, text_ref>({}, names, text);
}
}  // namespace detail

/// One index for each dimension, with their names. Its template arguments are not part of the interface.
template <class Index, class Layout>
struct basic_index : detail::bases::typed_names<Layout, detail::bases::nothing<basic_index<Index, Layout>>> {
  std::array<Index, Layout::rank()> values;

  /// One part, by position or by name.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index operator[](detail::subscript<basic_index> axis) const {
    return detail::element_at<Layout::rank()>(values.data(), detail::axis_of(Layout{}, axis.position));
  }

  /// For structured bindings.
  template <std::size_t Axis>
    requires(Axis < Layout::rank())
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index get() const noexcept {
    return values[Axis];
  }

  [[nodiscard]] constexpr bool operator==(const basic_index& other) const noexcept {
    bool same = true;
    for (std::size_t axis = 0; axis != Layout::rank(); ++axis) same = same && values[axis] == other.values[axis];
    return same;
  }
};

/// An index, a stride or a size, for the dimension with this name.
template <detail::literal Name, detail::integer_like Value>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr detail::named_index<Name, Value> at(Value value) noexcept {
  return {value};
}

/// One part of an index, by name or position.
template <detail::axis_literal Axis, class Index, class Layout>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto get(const basic_index<Index, Layout>& index) noexcept {
  if constexpr (constexpr std::size_t axis = detail::axis_in<Layout, Axis>; axis == detail::not_found) {
    return refuse(detail::mistake<detail::absent_axis<Layout, Axis>>);
  } else {
    return index.values[axis];
  }
}

/// The part of an index that belongs to some dimensions, in the order named.
template <detail::literal Names, class Index, class Layout>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto select(const basic_index<Index, Layout>& index) noexcept {
  using order = detail::traced_order<detail::select_rule, Layout, detail::constant<Names>>;
  if constexpr (order::value.is_valid) {
    return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) DIMLIT_DETAIL_INLINE_LAMBDA {
      [[maybe_unused]] const Index* const given = index.values.data();
      return basic_index<Index, typename detail::described<order, Index>::layout>{
          {}, {given[detail::value_of<order::value.extents[Axis]>]...}};
    }(std::make_index_sequence<order::value.rank>{});
  } else {
    return refuse(detail::mistake<detail::bad_selection<Layout, Names>>);
  }
}
}  // namespace dimlit

template <class Index, class Layout>
struct std::tuple_size<dimlit::basic_index<Index, Layout>> : std::integral_constant<std::size_t, Layout::rank()> {};

template <std::size_t Axis, class Index, class Layout>
struct std::tuple_element<Axis, dimlit::basic_index<Index, Layout>> {
  using type = Index;
};
