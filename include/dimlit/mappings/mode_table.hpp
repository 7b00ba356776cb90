#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/modes.hpp>
#include <dimlit/shapes/basic_shape.hpp>

namespace dimlit::detail {
/// The modes that a mapping's type spells, and how many strides it must store.
template <class S, class Modes>
struct mode_table;

template <class Form, std::int64_t... Extents>
struct mode_table<basic_shape<Form, Extents...>, packed_modes> {
  static constexpr std::size_t count = sizeof...(Extents);
  static constexpr std::size_t stored = 0;
  static constexpr plain_array<mode, count + 1> value = [] {
    const std::int64_t extents[] = {Extents..., 0};
    plain_array<mode, count + 1> all{};
    std::int64_t stride = 1;
    for (std::size_t left = count; left != 0; --left) {
      const std::size_t axis = left - 1;
      all.at[axis] = {axis, 1, 0, stride};
      const bool is_open = stride == dynamic || extents[axis] == open_extent;
      stride = stride == 0 || extents[axis] == 0 ? 0 : is_open ? dynamic : stride * extents[axis];
    }
    return all;
  }();
};

template <class S, std::size_t... Axis, std::int64_t... Unit, std::int64_t... Extent, std::int64_t... Stride>
struct mode_table<S, listed_modes<fixed_mode<Axis, Unit, Extent, Stride>...>> {
  static constexpr std::size_t count = sizeof...(Axis);
  static constexpr std::size_t stored = (std::size_t{Stride == dynamic} + ... + 0);
  static constexpr plain_array<mode, count + 1> value{{{Axis, Unit, Extent, Stride}...}};
};

/// The place of a dimension's last mode.
[[nodiscard]] constexpr std::size_t outer_mode(const mode* modes, std::size_t axis) noexcept {
  std::size_t place = 0;
  while (modes[place].axis != axis || modes[place].extent != 0) ++place;
  return place;
}

/// How many of the first `count` modes have an open stride.
[[nodiscard]] constexpr std::size_t open_strides_among(const mode* modes, std::size_t count) noexcept {
  std::size_t open = 0;
  for (std::size_t place = 0; place != count; ++place) open += modes[place].stride == dynamic ? 1 : 0;
  return open;
}

/// A mode's digit of an index. It divides without a sign, so that a power of two takes one shift.
template <std::int64_t Unit, std::int64_t Extent, class Index>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Index digit(Index index) noexcept {
  using natural = std::make_unsigned_t<Index>;
  if constexpr (Unit != 1) index = static_cast<Index>(static_cast<natural>(index) / static_cast<natural>(Unit));
  if constexpr (Extent != 0) index = static_cast<Index>(static_cast<natural>(index) % static_cast<natural>(Extent));
  return index;
}
}  // namespace dimlit::detail
