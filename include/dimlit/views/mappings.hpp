#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/views/basic_mapping.hpp>
#include <dimlit/views/recipes.hpp>

namespace dimlit {
namespace detail {
/// Strides in a range, none of them static.
template <class S>
struct listed_strides {
  static constexpr const char* name = "strided";

  static constexpr bool foresee(geometry<S::rank()>& made, const shape_ref& /*shape*/,
                                const complaint& /*complain*/) noexcept {
    for (std::int64_t& stride : made.strides) stride = dynamic;
    return true;
  }

  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, const shape_ref& shape,
                                                    const complaint& complain, const auto& strides) noexcept {
    if (std::size(strides) != S::rank()) {
      return complain(errc::rank_mismatch, shape, " has ", counted{S::rank(), "dimension"}, " but got ",
                      counted{std::size(strides), "stride"});
    }
    bool fits = true;
    for (std::size_t axis = 0; axis != S::rank(); ++axis) {
      const number stride = std::data(strides)[axis];
      fits = fits && !stride.too_large && stride.value != dynamic;
      made.strides[axis] = stride.value;
    }
    return check_offsets<typename S::index_type>(made, fits, shape, complain);
  }
};

template <is_named_index T>
inline constexpr std::int64_t static_value<T> = static_value<typename T::named_type>;

/// Strides as arguments, by position or by name. Constants are static.
template <class S, class... Strides>
struct separate_strides {
  static constexpr const char* name = "strided";

  static constexpr bool foresee(geometry<S::rank()>& made, const shape_ref& shape, const complaint& complain) noexcept {
    const matching order =
        (integer_like<Strides> && ...)
            ? match_positions(shape, sizeof...(Strides), sizeof...(Strides) == 1 ? "stride" : "strides")
            : indexing<S, Strides...>::value;
    if (order.failure) return complain(order.failure);
    const std::int64_t given[] = {static_value<Strides>..., 0};
    for (std::size_t axis = 0; axis != S::rank(); ++axis) made.strides[axis] = given[order.source[axis]];
    return check_offsets<typename S::index_type>(made, true, shape, complain);
  }

  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, const shape_ref& shape,
                                                    const complaint& complain, const Strides&... strides) noexcept {
    if constexpr (S::rank() == 0) {
      return true;
    } else {
      return listed_strides<S>::follow(made, shape, complain,
                                       indexing<S, Strides...>::template arrange<number>(strides...));
    }
  }
};

/// Checks the template arguments of `pitched` and `blocked`.
template <class S, axis_literal Axis>
constexpr bool check_axis_and_size(const char* what, std::int64_t size, const complaint& complain) noexcept {
  if (axis_in<typename S::layout_type, Axis> == not_found) return complain(absent_axis<S, Axis>());
  return size >= 1 || complain(errc::invalid_argument, what, " is ", size, " but must be at least 1");
}

template <class S, axis_literal Axis, std::int64_t Multiple>
struct aligned_rows {
  static constexpr const char* name = "pitched";

  static constexpr bool foresee(geometry<S::rank()>& made, const shape_ref& shape, const complaint& complain) noexcept {
    return check_axis_and_size<S, Axis>("the multiple", Multiple, complain) && follow(made, shape, complain);
  }

  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, const shape_ref& shape,
                                                    const complaint& complain) noexcept {
    const bool laid_out = made.lay_out([](std::size_t axis, std::int64_t& stride) {
      if (axis != axis_in<typename S::layout_type, Axis> || stride == dynamic) return true;
      return checked_multiply(divide_up(stride, Multiple), Multiple, stride);
    });
    return check_offsets<typename S::index_type>(made, laid_out, shape, complain);
  }
};

template <class S, axis_literal Axis, class Pitch>
struct given_pitch {
  static constexpr const char* name = "pitched";

  static constexpr bool foresee(geometry<S::rank()>& made, const shape_ref& shape, const complaint& complain) noexcept {
    return check_axis_and_size<S, Axis>("", 1, complain) &&
           apply(made, shape, complain, static_value<Pitch>, static_value<Pitch> != dynamic);
  }

  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, const shape_ref& shape,
                                                    const complaint& complain, number pitch) noexcept {
    if (pitch.too_large) return check_offsets<typename S::index_type>(made, false, shape, complain);
    return apply(made, shape, complain, pitch.value, true);
  }

 private:
  DIMLIT_DETAIL_INLINE static constexpr bool apply(geometry<S::rank()>& made, const shape_ref& shape,
                                                   const complaint& complain, std::int64_t pitch,
                                                   bool is_known) noexcept {
    constexpr std::size_t rows =
        axis_in<typename S::layout_type, Axis> == not_found ? 0 : axis_in<typename S::layout_type, Axis>;
    const std::int64_t row = made.strides[rows] == dynamic ? 0 : made.strides[rows];
    if (is_known && pitch < row) {
      return complain(errc::invalid_argument, "the pitch ", pitch, " is less than a row of ", shape, ", which has ",
                      row, " elements");
    }
    const bool laid_out = made.lay_out([pitch](std::size_t axis, std::int64_t& stride) {
      if (axis == rows) stride = pitch;
      return true;
    });
    return check_offsets<typename S::index_type>(made, laid_out, shape, complain);
  }
};

template <class S, axis_literal Axis, std::int64_t Block>
struct blocks {
  static constexpr const char* name = "blocked";

  static constexpr bool foresee(geometry<S::rank()>& made, const shape_ref& shape, const complaint& complain) noexcept {
    return check_axis_and_size<S, Axis>("the block size", Block, complain) && follow(made, shape, complain);
  }

  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<S::rank()>& made, const shape_ref& shape,
                                                    const complaint& complain) noexcept {
    made.block_axis = axis_in<typename S::layout_type, Axis>;
    made.block = Block;
    const bool laid_out = made.lay_out([](std::size_t /*axis*/, std::int64_t& /*stride*/) { return true; });
    return check_offsets<typename S::index_type>(made, laid_out, shape, complain);
  }
};

template <class T>
concept stride_argument = integer_like<T> || is_named_index<T>;
}  // namespace detail

/// Row-major with no gaps. A valid shape always has one.
template <typed_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto packed(const S& s) noexcept {
  if constexpr (detail::is_placeholder<S>) {
    return s;
  } else {
    return detail::packed_mapping<S>{detail::unchecked_tag{}, s, nullptr};
  }
}

/// Any strides, in elements, zero and negative ones too.
template <typed_shape S, detail::integer_range Strides = detail::number_list>
[[nodiscard]] constexpr auto strided(const S& s, const Strides& strides) {
  return detail::cook<detail::listed_strides<S>>(
      {}, s, std::span<const detail::element_of<Strides>>{std::data(strides), std::size(strides)});
}
template <typed_shape S, detail::integer_range Strides = detail::number_list>
constexpr auto try_strided(const S& s, const Strides& strides) noexcept {
  return detail::cooked<detail::listed_strides<S>, S>::try_make(s, strides);
}

/// Strides by position, or by name with `at`. A std::integral_constant makes one static.
template <typed_shape S, detail::stride_argument... Strides>
[[nodiscard]] constexpr auto strided(const S& s, Strides... strides) {
  return detail::cook<detail::separate_strides<S, Strides...>>({}, s, strides...);
}
template <typed_shape S, detail::stride_argument... Strides>
constexpr auto try_strided(const S& s, Strides... strides) noexcept {
  return detail::cooked<detail::separate_strides<S, Strides...>, S>::try_make(s, strides...);
}

/// Packed, but with the stride of `Rows` rounded up to a multiple of so many elements.
template <detail::axis_literal Rows, std::int64_t Multiple, typed_shape S>
[[nodiscard]] constexpr auto pitched(const S& s) {
  return detail::cook<detail::aligned_rows<S, Rows, Multiple>>({}, s);
}
template <detail::axis_literal Rows, std::int64_t Multiple, typed_shape S>
constexpr auto try_pitched(const S& s) noexcept {
  return detail::cooked<detail::aligned_rows<S, Rows, Multiple>, S>::try_make(s);
}

/// Packed, but with this stride for `Rows`, in elements.
template <detail::axis_literal Rows, typed_shape S, detail::integer_like Pitch>
[[nodiscard]] constexpr auto pitched(const S& s, Pitch pitch) {
  return detail::cook<detail::given_pitch<S, Rows, Pitch>>({}, s, pitch);
}
template <detail::axis_literal Rows, typed_shape S, detail::integer_like Pitch>
constexpr auto try_pitched(const S& s, Pitch pitch) noexcept {
  return detail::cooked<detail::given_pitch<S, Rows, Pitch>, S>::try_make(s, pitch);
}

/// One dimension in blocks that lie innermost, the last one padded: `blocked<"C", 16>` of NCHW is oneDNN's nChw16c.
template <detail::axis_literal Axis, std::int64_t Block, typed_shape S>
[[nodiscard]] constexpr auto blocked(const S& s) {
  return detail::cook<detail::blocks<S, Axis, Block>>({}, s);
}
template <detail::axis_literal Axis, std::int64_t Block, typed_shape S>
constexpr auto try_blocked(const S& s) noexcept {
  return detail::cooked<detail::blocks<S, Axis, Block>, S>::try_make(s);
}
}  // namespace dimlit
