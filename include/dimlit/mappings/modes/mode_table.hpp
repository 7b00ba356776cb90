#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/modes/modes.hpp>
#include <dimlit/shapes/basic_shape.hpp>

namespace dimlit::detail {
/// The modes that a mapping's type spells, and how many numbers it must store: for each mode its extent and its
/// stride, and then the origin, if those are `?`.
template <class S, class Modes>
struct mode_table;

struct unswizzled_table {
  static constexpr xor_swizzle swizzle{};
  static constexpr std::int64_t origin = 0;
  static constexpr std::uint16_t origin_multiple = 1;
  static constexpr bool has_promises = false;
};

template <class Form, std::int64_t... Extents>
struct mode_table<basic_shape<Form, Extents...>, packed_modes> : unswizzled_table {
  static constexpr std::size_t count = sizeof...(Extents);
  static constexpr std::size_t stored = 0;
  static constexpr plain_array<mode, count + 1> value = [] {
    const std::int64_t extents[] = {Extents..., 0};
    plain_array<mode, count + 1> all{};
    std::int64_t stride = 1;
    for (std::size_t left = count; left != 0; --left) {
      const std::size_t axis = left - 1;
      all.at[axis] = {extents[axis], stride, static_cast<std::uint8_t>(axis), true, false};
      const bool is_dynamic = stride == dynamic || extents[axis] == spelled_dynamic;
      stride = stride == 0 || extents[axis] == 0 ? 0 : is_dynamic ? dynamic : stride * extents[axis];
    }
    return all;
  }();
};

template <class S, std::int64_t... Extent, std::int64_t... Stride, int... Axis, bool... IsLast, bool... IsPadded>
struct mode_table<S, listed_modes<fixed_mode<Extent, Stride, Axis, IsLast, IsPadded>...>> : unswizzled_table {
  static constexpr std::size_t count = sizeof...(Axis);
  static constexpr std::size_t stored = ((std::size_t{Extent < 0 && !IsLast} + (Stride == dynamic)) + ... + 0);
  static constexpr plain_array<mode, count + 1> value{{{Extent, Stride, Axis, IsLast, IsPadded}..., {}}};
};

template <class S, int Bits, int Base, int Shift, std::int64_t Origin, class Listed>
struct mode_table<S, swizzled_modes<Bits, Base, Shift, Origin, Listed>> : mode_table<S, Listed> {
  static constexpr std::size_t stored = mode_table<S, Listed>::stored + (Origin == dynamic ? 1 : 0);
  static constexpr xor_swizzle swizzle{Bits, Base, Shift};
  static constexpr std::int64_t origin = Origin;
};

/// The place of a dimension's last mode.
[[nodiscard]] constexpr std::size_t outer_mode(const mode* modes, std::size_t axis) noexcept {
  std::size_t place = 0;
  while (modes[place].axis != axis || !modes[place].is_last) ++place;
  return place;
}

/// How many numbers the first `count` modes store.
[[nodiscard]] constexpr std::size_t stored_among(const mode* modes, std::size_t count) noexcept {
  std::size_t total = 0;
  for (const mode* next = modes; next != modes + count; ++next) {
    total += (next->stores_extent() ? 1U : 0U) + (next->stride == dynamic ? 1U : 0U);
  }
  return total;
}

/// Puts values in for the `?`s of a type's modes.
constexpr void fill_modes(mode* modes, std::size_t count, const std::int64_t* extents, const std::int64_t* stored,
                          bool is_packed) noexcept {
  std::int64_t block = 1;
  for (mode* next = modes; next != modes + count; ++next) {
    if (next->stores_extent()) next->extent = *stored++;
    if (next->stride == dynamic && !is_packed) next->stride = *stored++;
    if (next->extent < 0) next->extent = divide_up(extents[next->axis], larger(block, 1));
    next->is_padded = next->is_padded && extents[next->axis] % larger(block, 1) != 0;
    block = next->is_last ? 1 : block * next->extent;
  }
  for (std::size_t left = count; is_packed && left > 1; --left) {
    modes[left - 2].stride = modes[left - 1].stride * modes[left - 1].extent;
  }
}

}  // namespace dimlit::detail
