#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/basic_layout.hpp>
#include <dimlit/typed/refusal.hpp>
#include <dimlit/typed/shape_base.hpp>
#include <optional>
#include <utility>

namespace dimlit {
template <class Index, class Layout, std::int64_t... Extents>
class basic_shape;

namespace detail {
template <std::size_t Size>
[[nodiscard]] constexpr std::int64_t nth(std::size_t index, const std::int64_t (&all)[Size]) noexcept {
  return all[index];
}

/// A new layout, and for each of its axes the old one that it takes.
template <class Layout, std::size_t... From>
struct order {
  static constexpr bool exists = true;

  template <class Index, std::int64_t... Extents>
  using shape = basic_shape<Index, Layout, detail::nth<sizeof...(Extents) + 1>(From, {Extents...})...>;

  template <class Index, class Old, bool... Open>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto pick(
      const bases::shape_base<Index, Old, Open...>& from) noexcept {
    return from.template detail_pick<Layout, From...>();
  }
};

template <class S, std::size_t Given>
constexpr verdict wrong_extent_count() {
  return explain_extent_count(access::pattern<S>(), Given);
}
}  // namespace detail

/// The type of `shape<"...">`. Its template arguments are not part of the interface.
/// Each member adds to the time that every distinct shape takes to compile, and a member template adds most.
template <class Index, class Layout, std::int64_t... Extents>
class basic_shape : public detail::bases::shape_base<Index, Layout, (Extents < 0)...> {
 public:
  using detail_shape_base = detail::bases::shape_base<Index, Layout, (Extents < 0)...>;

  template <class Order>
  using detail_picked = typename Order::template shape<Index, Extents...>;

  /// Only a shape with no `?` has this.
  basic_shape() = default;

  /// From the `?` extents in order, or from all of them.
  DIMLIT_DETAIL_INLINE constexpr explicit basic_shape(detail::number only) : detail_shape_base({only}, Extents...) {
    if constexpr (detail_shape_base::rank_dynamic() != 1 && sizeof...(Extents) != 1) {
      refuse(detail::mistake<detail::wrong_extent_count<basic_shape, 1>>);
    }
  }

  template <detail::integer_like... Rest>
  DIMLIT_DETAIL_INLINE constexpr basic_shape(detail::number first, detail::number second, Rest... rest)
      : detail_shape_base({first, second, rest...}, Extents...) {
    if constexpr (detail_shape_base::rank_dynamic() != sizeof...(Rest) + 2 &&
                  sizeof...(Extents) != sizeof...(Rest) + 2) {
      refuse(detail::mistake<detail::wrong_extent_count<basic_shape, sizeof...(Rest) + 2>>);
    }
  }

  /// From a shape that fixes at least as much.
  template <class OtherIndex, std::int64_t... Others>
    requires(detail::largest_index<OtherIndex> <= detail::largest_index<Index> &&
             ((Extents < 0 || Extents == Others) && ...))
  constexpr basic_shape(const basic_shape<OtherIndex, Layout, Others...>& other) noexcept
      : detail_shape_base(detail::unchecked_tag{}, other.extents().data()) {}

  DIMLIT_DETAIL_INLINE constexpr basic_shape(detail::unchecked_tag /*tag*/, const detail_shape_base& valid) noexcept
      : detail_shape_base(valid) {}

  /// `dynamic` for a `?`.
  [[nodiscard]] static constexpr std::int64_t static_extent(const detail::axis_ref& axis) {
    return detail::nth(detail::axis_of(Layout{}, axis), {(Extents < 0 ? dynamic : Extents)..., 0});
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index size() const noexcept {
    return this->detail_size(((Extents < 0 ? 1 : Extents) * ... * 1));
  }

  /// A std::array.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto extents() const noexcept {
    return this->detail_extents(Extents...);
  }

  /// An absent name does not compile.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index operator[](detail::name_in<basic_shape> found) const noexcept {
    return this->detail_at(found.axis, Extents...);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index operator[](detail::number position) const {
    return this->detail_at(detail::axis_of(*this, position), Extents...);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index at(const detail::axis_ref& axis) const {
    return this->detail_at(detail::axis_of(*this, axis), Extents...);
  }

  [[nodiscard]] constexpr std::optional<Index> find(detail::text_ref text) const noexcept {
    const std::size_t axis = Layout::detail_find(text);
    if (axis == detail::not_found) return std::nullopt;
    return this->detail_at(axis, Extents...);
  }

  /// For structured bindings.
  template <std::size_t Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index get() const noexcept {
    static_assert(Axis < sizeof...(Extents), "dimlit: an axis is out of range");
    return this->detail_at(Axis, Extents...);
  }

 private:
  friend detail::access;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto ref() const noexcept {
    return detail::held_shape<sizeof...(Extents)>{Layout::detail_names(),
                                                  this->template detail_all<std::int64_t>(Extents...)};
  }

  [[nodiscard]] static constexpr auto pattern() noexcept {
    return detail::held_shape<sizeof...(Extents)>{Layout::detail_names(), {{(Extents < 0 ? dynamic : Extents)...}}};
  }
};

namespace detail {
template <class Index, class Layout, std::int64_t... Extents, class Given>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_shape<Index, Layout, Extents...> trusted(
    basic_shape<Index, Layout, Extents...>* /*type*/, const Given* all) noexcept {
  return {unchecked_tag{}, {unchecked_tag{}, all}};
}

/// A typed shape from all its extents, known to be valid. Its type is spelled anew, because nvcc would name a kernel's
/// parameter by the alias that `S` came from, and cannot print one that has a literal in it.
template <class S, class Given>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto trusted(const Given* all) noexcept {
  return detail::trusted(static_cast<S*>(nullptr), all);
}
}  // namespace detail

/// A shape whose type fixes its rank and names.
template <class T>
concept typed_shape = any_shape<T> && detail::typed<std::remove_cvref_t<T>>;
}  // namespace dimlit

template <class Index, class Layout, std::int64_t... Extents>
struct std::tuple_size<dimlit::basic_shape<Index, Layout, Extents...>>
    : std::integral_constant<std::size_t, sizeof...(Extents)> {};

template <std::size_t Axis, class Index, class Layout, std::int64_t... Extents>
struct std::tuple_element<Axis, dimlit::basic_shape<Index, Layout, Extents...>> {
  using type = Index;
};
