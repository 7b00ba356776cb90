#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/extent.hpp>
#include <dimlit/text/integer.hpp>
#include <dimlit/typed/construction_errors.hpp>

namespace dimlit::detail {
/// How a typed shape's type spells `?`.
inline constexpr std::int64_t open_extent = -1;

struct unchecked_tag {};

/// A typed shape as the engine sees it. It points into itself, so it is never copied.
template <std::size_t Rank>
struct held_shape : shape_ref {
  plain_array<std::int64_t, Rank + 1> held;

  DIMLIT_DETAIL_INLINE constexpr held_shape(const shape_ref& names,
                                            const plain_array<std::int64_t, Rank + 1>& values) noexcept
      : shape_ref(names), held(values) {
    extents = held.at;
    is_layout = false;
  }

  held_shape(const held_shape&) = delete;
  held_shape& operator=(const held_shape&) = delete;
};

template <bool>
using spelled_extent = std::int64_t;

namespace bases {
/// A base and not a [[no_unique_address]] member, which when empty breaks nvcc's debug builds.
/// `Owner` keeps two empty ones distinct, so that they can share an address.
template <class Index, std::size_t Count, class Owner>
struct index_store {
  Index detail_stored[Count]{};  // Public only because a template argument's members must be.
};

template <class Index, class Owner>
struct index_store<Index, 0, Owner> {};

/// All that a typed shape does, given its static extents as arguments. Shapes that differ in those alone share it, so a
/// new shape costs the compiler only thin wrappers. It stores just the `?` extents.
/// Run-time paths are folds, because compilers do not see through loops over constants.
template <class Index, class Layout, bool... Open>
class shape_base : public Layout::detail_base, public index_store<Index, (std::size_t{Open} + ... + 0), Layout> {
  static constexpr std::size_t count = (std::size_t{Open} + ... + 0);

 public:
  using detail_shape_tag = void;
  using index_type = Index;

  [[nodiscard]] static constexpr std::size_t rank_dynamic() noexcept { return count; }
  [[nodiscard]] static constexpr Layout layout() noexcept { return {}; }

  constexpr shape_base() noexcept
    requires(count == 0)
  = default;

  /// From all the extents, known to be valid.
  template <class Given>
  DIMLIT_DETAIL_INLINE constexpr shape_base(unchecked_tag /*tag*/, [[maybe_unused]] const Given* all) noexcept {
    if constexpr (count != 0) {
      std::size_t slot = 0;
      ((Open ? void(this->detail_stored[slot++] = static_cast<Index>(*all)) : void(), ++all), ...);
    }
  }

  /// From the `?` extents, or from all of them.
  template <std::size_t Given>
  DIMLIT_DETAIL_INLINE constexpr shape_base(const number (&given)[Given], spelled_extent<Open>... spelled) {
    if constexpr (Given == count || Given == sizeof...(Open)) {
      if (!detail_assign(given, spelled...)) [[unlikely]]
        detail_raise(given, std::make_index_sequence<Given>{}, spelled...);
    }
  }

  template <std::size_t Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool detail_assign(const number (&given)[Given],
                                                                  spelled_extent<Open>... spelled) noexcept {
    std::size_t next = 0;
    const std::int64_t all[] = {(Open || Given != count ? given[next++].value : spelled)...};
    *this = shape_base{unchecked_tag{}, all};
    const std::int64_t room = largest_index<Index> / ((spelled > 0 ? spelled : 1) * ...);
    const std::int64_t* extent = all;
    if constexpr (count == 1) {
      return (
          (Open ? static_cast<std::uint64_t>(*extent++) <= static_cast<std::uint64_t>(room) : *extent++ == spelled) &&
          ...);
    } else {
      std::int64_t product = 1;
      const auto counts = [&](std::int64_t open)
                              DIMLIT_DETAIL_INLINE { return open >= 0 && count_extent(product, open); };
      // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): && orders them
      return ((Open ? counts(*extent++) : *extent++ == spelled) && ...) && product <= room;
    }
  }

  template <class Value>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr plain_array<Value, sizeof...(Open) + 1> detail_all(
      spelled_extent<Open>... spelled) const noexcept {
    if constexpr (count == 0) {
      return {{static_cast<Value>(spelled)...}};
    } else {
      std::size_t slot = 0;
      return {{(Open ? static_cast<Value>(this->detail_stored[slot++]) : static_cast<Value>(spelled))...}};
    }
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index detail_at(std::size_t axis,
                                                               spelled_extent<Open>... spelled) const noexcept {
    return detail_all<Index>(spelled...).at[axis];
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::array<Index, sizeof...(Open)> detail_extents(
      spelled_extent<Open>... spelled) const noexcept {
    [[maybe_unused]] const auto all = detail_all<Index>(spelled...);
    [[maybe_unused]] std::size_t axis = 0;
    return {(static_cast<void>(Open), all.at[axis++])...};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index detail_size(std::int64_t static_size) const noexcept {
    auto total = static_cast<Index>(static_size);
    if constexpr (count != 0) {
      std::size_t slot = 0;
      ((Open ? void(total = static_cast<Index>(total * this->detail_stored[slot++])) : void()), ...);
    }
    return total;
  }

  /// The base of the shape that has these axes.
  template <class NewLayout, std::size_t... From>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto detail_pick() const noexcept {
    [[maybe_unused]] constexpr bool is_open[] = {Open..., false};
    [[maybe_unused]] const auto all = detail_all<Index>((Open ? open_extent : 0)...);
    const Index picked[] = {all.at[From]..., 0};
    return shape_base<Index, NewLayout, is_open[From]...>{unchecked_tag{}, picked};
  }

 private:
  /// Passes plain integers, so that the hot path need not keep anything in memory for it.
  template <std::size_t Given, std::size_t... I>
  DIMLIT_DETAIL_INLINE static constexpr void detail_raise(const number (&given)[Given],
                                                          std::index_sequence<I...> /*all*/,
                                                          spelled_extent<Open>... spelled) {
    refuse_extents(spelled..., given[I]...);
  }

  template <class... Numbers>
  [[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE static void refuse_extents(spelled_extent<Open>... spelled,
                                                                                       Numbers... given) {
    const number all[] = {given...};
    raise_error(explain_typed<Index, Layout>(all, spelled...));
  }
};
}  // namespace bases
}  // namespace dimlit::detail
