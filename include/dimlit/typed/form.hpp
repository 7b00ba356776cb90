#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/extent.hpp>
#include <dimlit/runtime/lookup.hpp>
#include <dimlit/text/integer.hpp>
#include <dimlit/typed/construction_errors.hpp>
#include <optional>

namespace dimlit {
template <class Form, std::int64_t... Extents>
class basic_shape;
}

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

/// All that a typed shape does, given its extents as its type spells them. Shapes that differ only in static extents
/// share it, so a new shape costs the compiler only thin wrappers. It stores just the `?` extents. Run-time paths are
/// folds, because compilers do not see through loops over constants.
/// The cases for just one `?` say again what the general ones do, because they save 5% of a shape's compile time.
template <class Index, class Layout, bool... Open>
class form : public index_store<Index, (std::size_t{Open} + ... + 0), Layout> {
  static constexpr std::size_t count = (std::size_t{Open} + ... + 0);

 public:
  using detail_shape_tag = void;
  using detail_form = form;
  using layout_type = Layout;
  using index_type = Index;
  static constexpr bool detail_takes_one = count == 1 || sizeof...(Open) == 1;

  // Not inherited from the layout: g++ 12 and clang 14 cannot bit-cast a constant that has an empty base.
  [[nodiscard]] static constexpr bool contains(text_ref text) noexcept { return Layout::contains(text); }
  [[nodiscard]] static constexpr auto index_of(text_ref text) noexcept { return Layout::index_of(text); }
  [[nodiscard]] static constexpr std::string_view name(number position) { return Layout::name(position); }
  [[nodiscard]] static constexpr std::size_t rank() noexcept { return sizeof...(Open); }
  [[nodiscard]] static constexpr std::size_t rank_dynamic() noexcept { return count; }
  [[nodiscard]] static constexpr Layout layout() noexcept { return {}; }

  constexpr form() noexcept
    requires(count == 0)
  = default;

  /// From all the extents, known to be valid.
  template <class Given>
  DIMLIT_DETAIL_INLINE constexpr form(unchecked_tag /*tag*/, [[maybe_unused]] const Given* all) noexcept {
    if constexpr (count != 0) {
      std::size_t slot = 0;
      ((Open ? void(this->detail_stored[slot++] = static_cast<Index>(*all)) : void(), ++all), ...);
    }
  }

  /// From the only `?` extent. It is the commonest constructor, so it calls nothing.
  DIMLIT_DETAIL_INLINE constexpr form(number only, spelled_extent<Open>... spelled)
    requires(count == 1)
      : index_store<Index, 1, Layout>{{static_cast<Index>(only.value)}} {
    if (static_cast<std::uint64_t>(only.value) >
        static_cast<std::uint64_t>(largest_index<Index> / ((Open || spelled == 0 ? 1 : spelled) * ...))) [[unlikely]]
      refuse_extents(spelled..., only);
  }

  DIMLIT_DETAIL_INLINE constexpr form(number only, spelled_extent<Open>... spelled)
    requires(count != 1)
      : form(plain_array<number, 1>{{only}}, spelled...) {}

  /// From the `?` extents, or from all of them.
  template <std::size_t Given>
  DIMLIT_DETAIL_INLINE constexpr form(const plain_array<number, Given>& given, spelled_extent<Open>... spelled) {
    if constexpr (Given == count || Given == sizeof...(Open)) {
      if (!detail_assign(given.at, spelled...)) [[unlikely]]
        detail_raise(given.at, std::make_index_sequence<Given>{}, spelled...);
    }
  }

  /// From the extents of a shape that fixes at least as much.
  template <class Other>
  DIMLIT_DETAIL_INLINE constexpr form(const std::array<Other, sizeof...(Open)>& all,
                                      spelled_extent<Open>... /*spelled*/) noexcept
      : form(unchecked_tag{}, all.data()) {}

  /// Turns a shape's constructor's arguments into the first one of a constructor above.
  template <class First, class... Rest>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto detail_gather(const First& first, Rest... rest) noexcept {
    if constexpr (sizeof...(Rest) == 0) {
      return first.extents();
    } else {
      return plain_array<number, sizeof...(Rest) + 1>{{first, rest...}};
    }
  }

  template <std::size_t Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool detail_assign(const number (&given)[Given],
                                                                  spelled_extent<Open>... spelled) noexcept {
    std::size_t next = 0;
    const std::int64_t all[] = {(Open || Given != count ? given[next++].value : spelled)...};
    *this = form{unchecked_tag{}, all};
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
    if constexpr (count == 1) {
      const Index all[] = {(Open ? this->detail_stored[0] : static_cast<Index>(spelled))...};
      return all[axis];
    } else {
      return detail_all<Index>(spelled...).at[axis];
    }
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index detail_subscript(const number& position,
                                                                      spelled_extent<Open>... spelled) const {
    if (static_cast<std::uint64_t>(position.value) < sizeof...(Open))
      return detail_at(static_cast<std::size_t>(position.value), spelled...);
    const std::size_t axis = shape_ref{.rank = sizeof...(Open)}.axis_at(position.saturated());
    if (axis == not_found) [[unlikely]]
      refuse_position(*this, position, spelled...);
    return detail_at(axis, spelled...);
  }

  [[nodiscard]] constexpr auto detail_find_extent(text_ref name, spelled_extent<Open>... spelled) const noexcept {
    using found = std::optional<Index>;
    const std::size_t axis = Layout::detail_find(name);
    return axis == not_found ? found{} : found{detail_at(axis, spelled...)};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::array<Index, sizeof...(Open)> detail_extents(
      spelled_extent<Open>... spelled) const noexcept {
    [[maybe_unused]] const auto all = detail_all<Index>(spelled...);
    [[maybe_unused]] std::size_t axis = 0;
    return {(static_cast<void>(Open), all.at[axis++])...};
  }

  /// From the product of the extents as they are spelled.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index detail_size(std::int64_t spelled) const noexcept {
    if constexpr (count == 0) {
      return static_cast<Index>(spelled);
    } else if constexpr (count == 1) {
      return static_cast<Index>(static_cast<Index>(-spelled) * this->detail_stored[0]);
    } else {
      auto total = static_cast<Index>(count % 2 == 0 ? spelled : -spelled);
      std::size_t slot = 0;
      ((Open ? void(total = static_cast<Index>(total * this->detail_stored[slot++])) : void()), ...);
      return total;
    }
  }

  template <std::int64_t... Extents>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto detail_ref(
      const basic_shape<form, Extents...>& shape) noexcept {
    return held_shape<sizeof...(Open)>{Layout::detail_names(), shape.template detail_all<std::int64_t>(Extents...)};
  }

  template <std::int64_t... Extents>
  [[nodiscard]] static constexpr auto detail_pattern(const basic_shape<form, Extents...>* /*type*/) noexcept {
    return held_shape<sizeof...(Open)>{Layout::detail_names(), {{(Open ? dynamic : Extents)...}}};
  }

 private:
  /// Passes plain integers, so that the hot path need not keep anything in memory for it.
  template <std::size_t Given, std::size_t... I>
  DIMLIT_DETAIL_INLINE static constexpr void detail_raise(const number (&given)[Given],
                                                          std::index_sequence<I...> /*all*/,
                                                          spelled_extent<Open>... spelled) {
    refuse_extents(spelled..., given[I]...);
  }

  [[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE static void refuse_position(
      form stored, number position, spelled_extent<Open>... spelled) {
    const held_shape<sizeof...(Open)> shape{Layout::detail_names(), stored.detail_all<std::int64_t>(spelled...)};
    raise_error(say<form>(error{errc::bad_axis}) << absent_position{shape, position});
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
