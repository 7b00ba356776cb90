#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/description.hpp>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/shapes/construction_errors.hpp>
#include <dimlit/shapes/lookups.hpp>
#include <optional>
#include <utility>

namespace dimlit {
template <class Form, std::int64_t... Extents>
class basic_shape;
}

namespace dimlit::detail {
/// A parameter for each axis: the extent as the shape's type spells it.
template <bool IsDynamic>
using spelled_extent = std::int64_t;

struct shape_maker;

/// Extents whose validity is a precondition.
template <std::size_t Given>
struct assumed_extents {
  number at[Given + 1];
};

namespace bases {
/// A template argument's members must be public. They are public here, and derived classes hide them.
/// It is a base because an empty [[no_unique_address]] member breaks nvcc's debug builds. `Owner` keeps two empty ones
/// distinct, so that they can share an address.
template <class Index, std::size_t Count, class Owner>
struct index_store {
  Index stored[Count]{};
};

template <class Index, class Owner>
struct index_store<Index, 0, Owner> {
  static constexpr const Index* stored = nullptr;  ///< So that derived classes have the same name to pass and hide.
};

/// A typed shape without its static extents, which it takes as arguments. Shapes that differ only in those share it, so
/// a new shape costs the compiler only thin wrappers. `IsDynamic` says which extents are `?`, and those are all it
/// stores. Run-time paths are folds, because compilers do not see through loops over constants.
template <class Index, class Layout, bool... IsDynamic>
class form : public typed_names<Layout, index_store<Index, (std::size_t{IsDynamic} + ... + 0), Layout>> {
  static constexpr std::size_t count = (std::size_t{IsDynamic} + ... + 0);
  using storage = index_store<Index, count, Layout>;

 public:
  using detail_shape_tag = void;
  using detail_form = form;
  static constexpr kinds detail_kind = kind::typed_shape;
  using index_type = Index;

  /// The number of dimensions.
  [[nodiscard]] static constexpr std::size_t rank() noexcept { return sizeof...(IsDynamic); }

  /// How many extents are `?`.
  [[nodiscard]] static constexpr std::size_t rank_dynamic() noexcept { return count; }

  /// The names alone.
  [[nodiscard]] static constexpr Layout layout() noexcept { return {}; }

  constexpr form() noexcept
    requires(count == 0)
  = default;

 protected:
  template <std::size_t Given>
  static constexpr bool takes = Given == count || Given == sizeof...(IsDynamic);

  /// From the `?` extents, or from all of them.
  template <class Shown, std::size_t Given>
  DIMLIT_DETAIL_INLINE constexpr form(Shown* /*type*/, const plain_array<number, Given>& given,
                                      spelled_extent<IsDynamic>... spelled) {
    if constexpr (takes<Given>) {
      if (!store(*this, given, spelled...)) [[unlikely]] {
        const requested_extents<sizeof...(IsDynamic)> request = requested(given, spelled...);
        raise_failure<construction_failure<Index, Layout, Shown>>(request.fault(), request);
      }
    }
  }

  template <class Shown, std::size_t Given>
  DIMLIT_DETAIL_INLINE constexpr form(Shown* /*type*/, const assumed_extents<Given>& given,
                                      spelled_extent<IsDynamic>... /*spelled*/) noexcept {
    if constexpr (count != 0 && takes<Given>) {
      std::size_t slot = 0;
      const number* next = given.at;
      ((IsDynamic ? void(this->stored[slot++] = static_cast<Index>(next++->value)) : void(next += Given != count)),
       ...);
    }
  }

  /// From the extents of a shape that fixes at least as much.
  template <class Other>
  DIMLIT_DETAIL_INLINE constexpr form(const void* /*type*/, const std::array<Other, sizeof...(IsDynamic)>& all,
                                      spelled_extent<IsDynamic>... /*spelled*/) noexcept {
    static_cast<storage&>(*this) = dynamic_among(all.data());
  }

  /// Turns a shape's constructor's arguments into the second one of a constructor above.
  template <class First, class... Rest>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto gather([[maybe_unused]] const First& first,
                                                                  Rest... rest) noexcept {
    if constexpr (std::is_same_v<First, unchecked_t> && checks_preconditions && sizeof...(Rest) != 0) {
      return plain_array<number, sizeof...(Rest)>{{rest...}};
    } else if constexpr (std::is_same_v<First, unchecked_t>) {
      return assumed_extents<sizeof...(Rest)>{{rest..., 0}};
    } else if constexpr (sizeof...(Rest) == 0) {
      return first.extents();
    } else {
      return plain_array<number, sizeof...(Rest) + 1>{{first, rest...}};
    }
  }

  template <class Value>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr plain_array<Value, sizeof...(IsDynamic) + 1> all_extents(
      spelled_extent<IsDynamic>... spelled) const noexcept {
    if constexpr (count == 0) {
      return {{static_cast<Value>(spelled)...}};
    } else {
      std::size_t slot = 0;
      return {{(IsDynamic ? static_cast<Value>(this->stored[slot++]) : static_cast<Value>(spelled))...}};
    }
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index extent_at(std::size_t axis,
                                                               spelled_extent<IsDynamic>... spelled) const noexcept {
    return element_at<sizeof...(IsDynamic)>(all_extents<Index>(spelled...).at, axis);
  }

  template <class Shown>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index checked_extent_at(Shown* /*type*/, const number& position,
                                                                       spelled_extent<IsDynamic>... spelled) const {
    auto axis = static_cast<std::size_t>(position.value);
    if (static_cast<std::uint64_t>(position.value) >= sizeof...(IsDynamic)) {
      axis = axis_at(position.saturated(), sizeof...(IsDynamic));
      if (axis == not_found) [[unlikely]]
        raise_failure<absent_position_failure<Layout, Shown>>(0, all_extents<std::int64_t>(spelled...), position);
    }
    return extent_at(axis, spelled...);
  }

  [[nodiscard]] constexpr auto extent_named(text_ref name, spelled_extent<IsDynamic>... spelled) const noexcept {
    const auto axis = this->index_of(name);
    return axis ? std::optional<Index>{extent_at(*axis, spelled...)} : std::nullopt;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::array<Index, sizeof...(IsDynamic)> extent_array(
      spelled_extent<IsDynamic>... spelled) const noexcept {
    [[maybe_unused]] const auto all = all_extents<Index>(spelled...);
    [[maybe_unused]] std::size_t axis = 0;
    return {(static_cast<void>(IsDynamic), all.at[axis++])...};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index product(spelled_extent<IsDynamic>... spelled) const noexcept {
    auto total = static_cast<Index>(((IsDynamic ? 1 : spelled) * ... * 1));
    if constexpr (count != 0) {
      std::size_t slot = 0;
      ((IsDynamic ? void(total = static_cast<Index>(total * this->stored[slot++])) : void()), ...);
    }
    return total;
  }

 private:
  friend access;
  friend shape_maker;
  using storage::stored;

  template <class Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr storage dynamic_among(
      [[maybe_unused]] const Given* all) noexcept {
    storage kept;
    if constexpr (count != 0) {
      std::size_t slot = 0;
      ((IsDynamic ? void(kept.stored[slot++] = static_cast<Index>(*all)) : void(), ++all), ...);
    }
    return kept;
  }

  /// With 0 for each static extent.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto stored_by_axis() const noexcept {
    return all_extents<Index>((IsDynamic ? spelled_dynamic : 0)...);
  }

  /// Whether the extents are valid, and agree with the static ones.
  template <std::size_t Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool store([[maybe_unused]] storage& out,
                                                                 const plain_array<number, Given>& given,
                                                                 spelled_extent<IsDynamic>... spelled) noexcept {
    if constexpr (Given != count) {
      const number* next = given.at;
      if (!((next++->value == spelled || IsDynamic) && ...)) return false;
    }
    if constexpr (count != 0) {
      const std::int64_t room = largest_index<Index> / ((spelled > 0 ? spelled : 1) * ...);
      std::size_t slot = 0;
      std::size_t axis = 0;
      std::int64_t total = 1;
      const auto take = [&](std::int64_t extent) DIMLIT_DETAIL_INLINE_LAMBDA {
        out.stored[slot++] = static_cast<Index>(extent);
        if (static_cast<std::uint64_t>(extent) > static_cast<std::uint64_t>(room)) return false;
        // Two numbers of 31 bits cannot overflow.
        if constexpr (largest_index<Index> <= INT32_MAX) return (total *= extent > 1 ? extent : 1) <= room;
        return count_extent(total, extent) && total <= room;
      };
      return ((++axis, !IsDynamic || take(given.at[Given == count ? slot : axis - 1].value)) && ...);
    }
    return true;
  }

  template <std::size_t Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr requested_extents<sizeof...(IsDynamic)> requested(
      const plain_array<number, Given>& given, spelled_extent<IsDynamic>... spelled) noexcept {
    std::size_t next = 0;
    // NVRTC crashes if the choice stands in the braces.
    [[maybe_unused]] const auto take = [&](bool is_given, number fixed)
                                           DIMLIT_DETAIL_INLINE_LAMBDA { return is_given ? given.at[next++] : fixed; };
    return {{{take(IsDynamic || Given != count, spelled)...}}, {{spelled...}}};
  }

  template <std::int64_t... Extents>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto ref(const basic_shape<form, Extents...>& shape) noexcept {
    return stored_shape_ref<sizeof...(IsDynamic)>{
        access::pattern<Layout>(), static_cast<const form&>(shape).all_extents<std::int64_t>(Extents...)};
  }

  template <std::int64_t... Extents>
  [[nodiscard]] static constexpr auto pattern(const basic_shape<form, Extents...>* /*type*/) noexcept {
    return stored_shape_ref<sizeof...(IsDynamic)>{access::pattern<Layout>(), {{(IsDynamic ? dynamic : Extents)...}}};
  }
};
}  // namespace bases

/// Moves stored integers into a program's inputs, and out of its outputs.
template <class Index, std::size_t Count, class Owner = void, class Slots = std::make_index_sequence<Count>>
struct stored_integers;

template <class Index, std::size_t Count, class Owner, std::size_t... Slot>
struct stored_integers<Index, Count, Owner, std::index_sequence<Slot...>> {
  using storage = bases::index_store<Index, Count, Owner>;

  DIMLIT_DETAIL_INLINE static constexpr void load([[maybe_unused]] const storage& from,
                                                  [[maybe_unused]] std::int64_t*& inputs) noexcept {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): std::int8_t is an index type
    if constexpr (Count != 0) ((*inputs++ = static_cast<std::int64_t>(from.stored[Slot])), ...);
  }

  template <class Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr storage take([[maybe_unused]] const Given* outputs) noexcept {
    return {static_cast<Index>(outputs[Slot])...};
  }
};
}  // namespace dimlit::detail
