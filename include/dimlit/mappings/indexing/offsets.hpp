#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/indexing/bounds.hpp>
#include <dimlit/mappings/modes/modes.hpp>
#include <dimlit/shapes/basic_shape.hpp>

// From indices to an offset. A type's numbers are passed as plain arguments, which inlining makes constants again, so
// that a new mapping costs the compiler one function and not one for each mode.
namespace dimlit::detail {
/// Takes the lowest digit off an index. It divides without a sign, so that a power of two takes a mask and a shift.
template <class Index>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr Index take_digit(Index& index, Index extent) noexcept {
  using natural = std::make_unsigned_t<Index>;
  const auto whole = static_cast<natural>(index);
  index = static_cast<Index>(whole / static_cast<natural>(extent));
  return static_cast<Index>(whole % static_cast<natural>(extent));
}

[[nodiscard]] DIMLIT_DETAIL_THIN constexpr bool is_whole_periods(std::int64_t stride, std::int64_t period) noexcept {
  return period != 0 && stride != dynamic && stride % period == 0;
}

template <class Index>
struct offset_sum {
  const Index* stored;      ///< The next of the numbers that the mapping stores.
  std::int64_t period = 0;  ///< Of a swizzle, which treats offsets that differ by it alike.
  Index total = 0;
  Index periods = 0;        ///< What is added after the swizzle, where a compiler can make it a constant displacement.
  std::int64_t joined = 1;  ///< The extent of the modes just before, if this one continues them.

  DIMLIT_DETAIL_INLINE constexpr void add(Index& index, std::int64_t extent, std::int64_t stride, bool is_last,
                                          std::int64_t next_stride) noexcept {
    if (!is_last && extent > 0 && stride != dynamic && next_stride != dynamic && next_stride % extent == 0 &&
        next_stride / extent == stride) {
      joined *= extent;
      return;
    }
    const auto block =
        static_cast<Index>(is_last ? 0 : joined * (extent < 0 ? static_cast<std::int64_t>(+*stored++) : extent));
    const Index step = stride == dynamic ? *stored++ : static_cast<Index>(stride / joined);
    joined = 1;
    if (is_last || extent < 0 || stride == dynamic || (block & (block - 1)) == 0) {
      const auto part = static_cast<Index>((is_last ? index : take_digit(index, block)) * step);
      if (stride != dynamic && is_whole_periods(number{step}.value, period)) {
        periods = static_cast<Index>(periods + part);
      } else {
        total = static_cast<Index>(total + part);
      }
    } else {
      add_without_remainder(index, block, step);
    }
  }

  /// `index % block * step` as `index * step - index / block * (block * step)`, whose second product joins the next
  /// mode's. Either may wrap.
  DIMLIT_DETAIL_INLINE DIMLIT_DETAIL_WRAPS constexpr void add_without_remainder(Index& index, Index block,
                                                                                Index step) noexcept {
    using natural = std::make_unsigned_t<decltype(+index)>;
    const auto whole = static_cast<natural>(+index);
    index = static_cast<Index>(whole / static_cast<natural>(block));
    total =
        static_cast<Index>(static_cast<natural>(total) + whole * static_cast<natural>(step) -
                           static_cast<natural>(index) * (static_cast<natural>(block) * static_cast<natural>(step)));
  }
};

// Each takes all that a mapping stores, and uses up the indices.

template <class Form, std::int64_t... Extents, class Index>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr Index sum_modes(packed_modes* /*modes*/,
                                                           basic_shape<Form, Extents...>* /*shape*/,
                                                           [[maybe_unused]] const Index* stored,
                                                           [[maybe_unused]] Index* index) noexcept {
  Index total = 0;
  ((total = static_cast<Index>(total * (Extents < 0 ? *stored++ : static_cast<Index>(Extents)) + *index++)), ...);
  return total;
}

/// What a swizzle with this period must change, and what it cannot. A period of 0 leaves all in the first.
template <std::int64_t Period, std::int64_t... Extent, std::int64_t... Stride, int... Axis, bool... IsLast,
          bool... IsPadded, class Index>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr offset_sum<Index> add_modes(
    listed_modes<fixed_mode<Extent, Stride, Axis, IsLast, IsPadded>...>* /*modes*/, const Index* stored,
    [[maybe_unused]] Index* index) noexcept {
  offset_sum<Index> sum{stored, Period};
  [[maybe_unused]] constexpr bool is_flat = (IsLast && ...);
  [[maybe_unused]] const std::int64_t strides[] = {Stride..., 0};
  [[maybe_unused]] const std::int64_t* next = strides;
  // A mode that has no digit to take needs none of `add`, which is slow to fold away, and to run unoptimised.
  ((++next,
    !IsLast || (!is_flat && sum.joined != 1) ? sum.add(index[Axis], Extent, Stride, IsLast, *next)
    : value_of<is_whole_periods(Stride, Period)>
        ? void(sum.periods = static_cast<Index>(sum.periods + index[Axis] * static_cast<Index>(Stride)))
        : void(sum.total = static_cast<Index>(
                   sum.total + index[Axis] * (Stride == dynamic ? *sum.stored++ : static_cast<Index>(Stride))))),
   ...);
  return sum;
}

template <class... Modes, class Shape, class Index>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr Index sum_modes(listed_modes<Modes...>* modes, Shape* /*shape*/,
                                                           const Index* stored, Index* index) noexcept {
  return detail::add_modes<0>(modes, stored + value_of<Shape::rank_dynamic()>, index).total;
}

template <int Bits, int Base, int Shift, std::int64_t Origin, class Listed, class Shape, class Index>
[[nodiscard]] DIMLIT_DETAIL_THIN constexpr Index sum_modes(swizzled_modes<Bits, Base, Shift, Origin, Listed>* /*modes*/,
                                                           Shape* /*shape*/, const Index* stored,
                                                           Index* index) noexcept {
  const offset_sum<Index> sum = detail::add_modes<xor_swizzle{Bits, Base, Shift}.period()>(
      static_cast<Listed*>(nullptr), stored + value_of<Shape::rank_dynamic()>, index);
  const auto whole = static_cast<Index>(sum.total + (Origin == dynamic ? *sum.stored : static_cast<Index>(Origin)));
  // With the mask after the shift, a GPU does it and the XOR in one instruction.
  constexpr auto mask = static_cast<Index>(((std::int64_t{1} << Bits) - 1) << Base);
  constexpr int down = larger(Shift, 0);
  constexpr int up = larger(-Shift, 0);
  return static_cast<Index>((whole ^ ((whole >> down & mask) << up)) + sum.periods);
}

/// The index of the element with this number, counting with the first dimension fastest.
template <class Form, std::int64_t... Extents>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr plain_array<typename Form::index_type, sizeof...(Extents) + 1> split_flat(
    [[maybe_unused]] const basic_shape<Form, Extents...>& shape, [[maybe_unused]] number flat) {
  using index_type = typename Form::index_type;
#if defined(DIMLIT_DETAIL_CHECKS_BOUNDS)
  if (static_cast<std::uint64_t>(flat.value) >= static_cast<std::uint64_t>(shape.size())) {
    raise_failure<flat_failure<basic_shape<Form, Extents...>>>(0, shape, flat);
  }
#endif
  std::int64_t dynamic_extents[Form::rank_dynamic() + 1]{};
  std::int64_t* next = dynamic_extents;
  stored_integers<index_type, Form::rank_dynamic(), typename Form::layout_type>::load(shape, next);
  next = dynamic_extents;
  [[maybe_unused]] auto rest = static_cast<index_type>(flat.value);
  [[maybe_unused]] std::size_t left = sizeof...(Extents);
  return {{(--left == 0 ? rest : take_digit(rest, static_cast<index_type>(Extents < 0 ? *next++ : Extents)))...}};
}
}  // namespace dimlit::detail
