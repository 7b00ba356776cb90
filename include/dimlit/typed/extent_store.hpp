#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/extent.hpp>
#include <dimlit/runtime/validation.hpp>
#include <dimlit/text/integer.hpp>
#include <span>

namespace dimlit::detail {
/// How a typed shape's type spells `?`.
inline constexpr std::int64_t open_extent = -1;

struct unchecked_tag {};

namespace bases {
/// The `?` extents of a typed shape.
template <class Index, std::size_t Count>
class extent_store {
 protected:
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index stored(std::size_t slot) const noexcept { return values_[slot]; }
  DIMLIT_DETAIL_INLINE constexpr void store(std::size_t slot, Index value) noexcept { values_[slot] = value; }

  /// False unless the extents are at least 0 and the non-zero ones multiply to at most `room`.
  template <class... Given>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool store_all(std::int64_t room, Given... given) noexcept {
    std::size_t slot = 0;
    ((values_[slot++] = static_cast<Index>(number{given}.value)), ...);
    if constexpr (Count == 1) {
      return ((static_cast<std::uint64_t>(number{given}.value) <= static_cast<std::uint64_t>(room)), ...);
    } else {
      std::int64_t product = 1;
      return (number{given}.value | ...) >= 0 && (count_extent(product, number{given}.value) && ...) && product <= room;
    }
  }

 private:
  Index values_[Count]{};
};

template <class Index>
class extent_store<Index, 0> {
 protected:
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr Index stored(std::size_t /*slot*/) noexcept { return 0; }
  DIMLIT_DETAIL_INLINE static constexpr void store(std::size_t /*slot*/, Index /*value*/) noexcept {}
  [[nodiscard]] static constexpr bool store_all(std::int64_t /*room*/) noexcept { return true; }
};
}  // namespace bases

/// A typed shape as the engine sees it. It points into itself, so it is never copied.
template <std::size_t Rank>
struct held_shape : shape_ref {
  plain_array<std::int64_t, Rank + 1> held;

  DIMLIT_DETAIL_INLINE constexpr held_shape(const shape_ref& names, const plain_array<std::int64_t, Rank + 1>& values) noexcept
      : shape_ref(names), held(values) {
    extents = held.at;
    is_layout = false;
  }

  held_shape(const held_shape&) = delete;
  held_shape& operator=(const held_shape&) = delete;
};

[[nodiscard]] constexpr error explain_extent_count(const shape_ref& pattern, std::size_t given) noexcept {
  std::size_t open = 0;
  for (std::size_t axis = 0; axis < pattern.rank; ++axis) open += pattern.extents[axis] == dynamic ? 1 : 0;
  error failure{errc::rank_mismatch};
  const sentence out = sentence{&failure} << pattern << " takes " << counted{open, "extent"};
  if (open != pattern.rank) out << ", or all " << pattern.rank << ",";
  out << " but got " << given;
  return failure;
}

/// Says why a typed shape's constructor refuses these extents, of which there are as many as it takes.
template <std::size_t Rank, class... Given>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_typed(shape_ref pattern, std::int64_t limit,
                                                               const std::int64_t (&spelled)[Rank], Given... given) noexcept {
  const number listed[] = {given...};
  std::int64_t statics[Rank]{};
  for (std::size_t axis = 0; axis < Rank; ++axis) statics[axis] = spelled[axis] < 0 ? dynamic : spelled[axis];
  pattern.extents = statics;
  pattern.is_layout = false;
  return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) -> error {
    std::size_t next = 0;
    const number all[] = {(sizeof...(Given) == Rank || spelled[Axis] < 0 ? listed[next++] : number{spelled[Axis]})...};
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      if (spelled[axis] >= 0 && all[axis].value != spelled[axis]) {
        return say(error{errc::extent_mismatch}) << named_extents<decltype(all)>{pattern, all} << " does not match "
                                                 << pattern << " at axis " << axis;
      }
    }
    return explain_extents(pattern, all, limit, false);
  }(std::make_index_sequence<Rank>{});
}

/// One copy serves every shape with this layout.
template <class Layout, class Index, class... Given>
struct typed_failure {
  template <class... Spelled>
  [[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE static void raise(Given... given, Spelled... spelled) {
    const std::int64_t all[] = {spelled...};
    raise_error(explain_typed(Layout::detail_names(), largest_index<Index>, all, given...));
  }
};
}  // namespace dimlit::detail
