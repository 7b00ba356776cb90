#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/basic_layout.hpp>
#include <dimlit/typed/extent_store.hpp>
#include <dimlit/typed/refusal.hpp>
#include <optional>
#include <utility>

namespace dimlit {
namespace detail {
/// A new layout, and for each of its axes the old one that it takes.
template <class Layout, std::size_t... From>
struct order {
  static constexpr bool exists = true;
};

template <class S, std::size_t Given>
constexpr verdict wrong_extent_count() {
  return explain_extent_count(access::pattern<S>(), Given);
}
}  // namespace detail

/// The type of `shape<"...">`. Its template arguments are not part of the interface.
/// It stores only its `?` extents. Run-time paths are folds, because compilers do not see through loops over constants.
template <class Index, class Layout, std::int64_t... Extents>
class basic_shape : public Layout::detail_base,
                    public detail::bases::extent_store<Index, (std::size_t{Extents < 0} + ... + 0)> {
  static constexpr std::size_t open_count = (std::size_t{Extents < 0} + ... + 0);
  static constexpr std::int64_t room = detail::largest_index<Index> / ((Extents > 0 ? Extents : 1) * ... * 1);

 public:
  using detail_shape_tag = void;
  using index_type = Index;

  constexpr basic_shape() noexcept
    requires(open_count == 0)
  = default;

  /// From the `?` extents in order, or from all of them.
  template <detail::integer_like... Given>
    requires(sizeof...(Given) != 0)
  DIMLIT_DETAIL_INLINE constexpr explicit(sizeof...(Given) == 1) basic_shape(Given... given) {
    if constexpr (sizeof...(Given) == open_count) {
      if (!this->store_all(room, given...)) [[unlikely]] {
        detail::typed_failure<Layout, Index, Given...>::raise(given..., Extents...);
      }
    } else if constexpr (sizeof...(Given) == sizeof...(Extents)) {
      if (!detail_assign(given...)) [[unlikely]] detail::typed_failure<Layout, Index, Given...>::raise(given..., Extents...);
    } else {
      refuse(detail::mistake<detail::wrong_extent_count<basic_shape, sizeof...(Given)>>{});
    }
  }

  /// From a shape that fixes at least as much.
  template <class OtherIndex, std::int64_t... Others>
    requires(detail::largest_index<OtherIndex> <= detail::largest_index<Index> && ((Extents < 0 || Extents == Others) && ...))
  constexpr basic_shape(const basic_shape<OtherIndex, Layout, Others...>& other) noexcept
      : basic_shape(detail::unchecked_tag{}, other.extents().data()) {}

  /// From all the extents, known to be valid.
  template <class Given>
  DIMLIT_DETAIL_INLINE constexpr basic_shape(detail::unchecked_tag /*tag*/, [[maybe_unused]] const Given* all) noexcept {
    [[maybe_unused]] std::size_t slot = 0;
    ((Extents < 0 ? this->store(slot++, static_cast<Index>(*all)) : void(), ++all), ...);
  }

  [[nodiscard]] static constexpr std::size_t rank_dynamic() noexcept { return open_count; }
  [[nodiscard]] static constexpr Layout layout() noexcept { return {}; }

  /// `dynamic` for a `?`.
  template <detail::axis_like Axis>
  [[nodiscard]] static constexpr std::int64_t static_extent(const Axis& axis) {
    const std::int64_t all[] = {(Extents < 0 ? dynamic : Extents)..., 0};
    return all[detail::axis_of(Layout{}, axis)];
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index size() const noexcept {
    auto total = static_cast<Index>(((Extents < 0 ? 1 : Extents) * ... * 1));
    [[maybe_unused]] std::size_t slot = 0;
    ((Extents < 0 ? void(total = static_cast<Index>(total * this->stored(slot++))) : void()), ...);
    return total;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::array<Index, sizeof...(Extents)> extents() const noexcept {
    [[maybe_unused]] std::size_t slot = 0;
    return {(Extents < 0 ? this->stored(slot++) : static_cast<Index>(Extents))...};
  }

  /// An absent name does not compile.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index operator[](detail::name_in<basic_shape> found) const noexcept {
    [[maybe_unused]] std::size_t slot = 0;
    const Index all[] = {(Extents < 0 ? this->stored(slot++) : static_cast<Index>(Extents))..., 0};
    return all[found.axis];
  }

  template <detail::integer_like Position>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index operator[](Position position) const {
    return at(position);
  }

  template <detail::axis_like Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index at(const Axis& axis) const {
    return extents()[detail::axis_of(*this, axis)];
  }

  [[nodiscard]] constexpr std::optional<Index> find(detail::text_ref text) const noexcept {
    const std::size_t axis = Layout::detail_find(text);
    if (axis >= sizeof...(Extents)) return std::nullopt;
    return extents()[axis];
  }

  /// For structured bindings.
  template <std::size_t Axis>
    requires(Axis < sizeof...(Extents))
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index get() const noexcept {
    return extents()[Axis];
  }

  template <class NewLayout, std::size_t... From>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto detail_pick(detail::order<NewLayout, From...> /*order*/) const noexcept {
    [[maybe_unused]] constexpr std::int64_t spelled[] = {Extents..., 0};
    [[maybe_unused]] std::size_t slot = 0;
    [[maybe_unused]] const Index all[] = {(Extents < 0 ? this->stored(slot++) : Index{})..., 0};
    const Index picked[] = {all[From]..., 0};
    return basic_shape<Index, NewLayout, spelled[From]...>{detail::unchecked_tag{}, picked};
  }

  /// What the constructor does, without raising.
  template <class... Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool detail_assign(Given... given) noexcept {
    if constexpr (sizeof...(Given) == open_count) {
      return this->store_all(room, given...);
    } else {
      const std::int64_t all[] = {detail::number{given}.value...};
      *this = {detail::unchecked_tag{}, all};
      std::int64_t product = 1;
      return ((Extents < 0 ? detail::number{given}.value >= 0 && detail::count_extent(product, detail::number{given}.value)
                           : detail::number{given}.value == Extents) && ...) && product <= room;
    }
  }

 private:
  friend detail::access;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail::held_shape<sizeof...(Extents)> ref() const noexcept {
    [[maybe_unused]] std::size_t slot = 0;
    return {Layout::detail_names(), {{(Extents < 0 ? static_cast<std::int64_t>(this->stored(slot++)) : Extents)...}}};
  }

  [[nodiscard]] static constexpr detail::held_shape<sizeof...(Extents)> pattern() noexcept {
    return {Layout::detail_names(), {{(Extents < 0 ? dynamic : Extents)...}}};
  }
};

/// A shape whose type fixes its rank and names.
template <class T>
concept typed_shape = any_shape<T> && detail::typed<std::remove_cvref_t<T>>;
}  // namespace dimlit

template <class Index, class Layout, std::int64_t... Extents>
struct std::tuple_size<dimlit::basic_shape<Index, Layout, Extents...>> : std::integral_constant<std::size_t, sizeof...(Extents)> {};

template <std::size_t Axis, class Index, class Layout, std::int64_t... Extents>
struct std::tuple_element<Axis, dimlit::basic_shape<Index, Layout, Extents...>> {
  using type = Index;
};
