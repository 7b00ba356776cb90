#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/basic_shape.hpp>
#include <dimlit/typed/get.hpp>
#include <dimlit/views/geometry.hpp>
#include <dimlit/views/indexing.hpp>
#include <dimlit/views/inverse.hpp>
#include <optional>
#include <utility>

namespace dimlit {
namespace detail {
/// Row-major with no gaps: the shape says it all.
struct packed_strides {};

template <std::size_t BlockAxis, std::int64_t Block, std::int64_t... Strides>
struct given_strides {};

namespace bases {
/// Holds a value, in no space if its type is empty.
template <class T, bool = std::is_empty_v<T>>
class compact {
 protected:
  /// By value: copied from a reference, it stays in memory under g++, which then cannot tell that two views agree.
  DIMLIT_DETAIL_INLINE constexpr explicit compact(T value) noexcept : value_(value) {}
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const T& held() const noexcept { return value_; }

 private:
  T value_;
};

template <class T>
class compact<T, true> {
 protected:
  constexpr compact() noexcept = default;
  DIMLIT_DETAIL_INLINE constexpr explicit compact(const T& /*value*/) noexcept {}
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr T held() noexcept { return {}; }
};
}  // namespace bases

template <class S, class Strides>
struct static_geometry;

template <class Form, std::int64_t... Extents>
struct static_geometry<basic_shape<Form, Extents...>, packed_strides> {
  static constexpr std::size_t stored = 0;
  static constexpr geometry<sizeof...(Extents)> value = [] {
    geometry<sizeof...(Extents)> packed{{(Extents < 0 ? dynamic : Extents)...}, {}};
    static_cast<void>(packed.lay_out([](std::size_t /*axis*/, std::int64_t& /*stride*/) { return true; }));
    return packed;
  }();
};

template <class Form, std::int64_t... Extents, std::size_t BlockAxis, std::int64_t Block, std::int64_t... Strides>
struct static_geometry<basic_shape<Form, Extents...>, given_strides<BlockAxis, Block, Strides...>> {
  static constexpr std::size_t stored = (std::size_t{Strides == dynamic} + ... + 0);
  static constexpr geometry<sizeof...(Extents)> value{
      {(Extents < 0 ? dynamic : Extents)...}, {Strides...}, BlockAxis, Block};
};
}  // namespace detail

/// Turns indices into offsets. `packed`, `strided`, `pitched` and `blocked` make one; its template arguments are not
/// part of the interface. It stores only what its type leaves open.
template <class Shape, class Strides, class Axes = std::make_index_sequence<Shape::rank()>>
class basic_mapping;

template <class Shape, class Strides, std::size_t... Axis>
class basic_mapping<Shape, Strides, std::index_sequence<Axis...>>
    : detail::bases::compact<Shape>,
      detail::bases::index_store<typename Shape::index_type, detail::static_geometry<Shape, Strides>::stored, Strides> {
 public:
  using shape_type = Shape;
  using index_type = typename Shape::index_type;
  using detail_fixed = detail::static_geometry<Shape, Strides>;
  using detail_indices = std::array<index_type, sizeof...(Axis)>;
  static constexpr bool detail_is_packed = std::is_same_v<Strides, detail::packed_strides>;
  static constexpr std::size_t detail_block_axis = detail_fixed::value.block_axis;

  /// Only a mapping that stores nothing has this.
  basic_mapping() = default;

  /// From strides whose offsets are known to fit.
  DIMLIT_DETAIL_INLINE constexpr basic_mapping(detail::unchecked_tag /*tag*/, const Shape& extents,
                                               [[maybe_unused]] const std::int64_t* all_strides) noexcept
      : detail::bases::compact<Shape>(extents) {
    if constexpr (detail_fixed::stored != 0) {
      ((is_static<Axis> ? void() : void(this->detail_stored[slot<Axis>] = static_cast<index_type>(all_strides[Axis]))),
       ...);
    }
  }

  [[nodiscard]] static constexpr std::size_t rank() noexcept { return sizeof...(Axis); }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Shape shape() const noexcept { return this->held(); }

  /// In elements. A blocked dimension's is the distance between blocks.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail_indices strides() const noexcept {
    return {detail_stride<Axis>()...};
  }

  /// The offset of an index, given by position, by name with `at`, or whole.
  template <detail::index_argument... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator()(const Indices&... indices) const {
    if constexpr (detail::indexing<Shape, Indices...>::is_valid) {
      return detail_offset(detail_index(indices...));
    } else {
      return refuse(detail::bad_indices<Shape, Indices...>);
    }
  }

  /// How many elements lie from the lowest offset to the highest. A last block counts in full.
  [[nodiscard]] constexpr index_type required_span_size() const noexcept {
    if constexpr (detail_is_packed) {
      return shape().size();
    } else {
      return static_cast<index_type>(detail_geometry().range(INT64_MAX, true).span);
    }
  }

  /// 0, unless a stride is negative.
  [[nodiscard]] constexpr index_type min_offset() const noexcept {
    return static_cast<index_type>(detail_geometry().range(INT64_MAX, true).lowest);
  }

  /// Whether the offsets are those of `packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept {
    return detail_is_packed || detail_geometry().is_contiguous();
  }

  /// An index that has this offset, if any has.
  [[nodiscard]] constexpr std::optional<basic_index<index_type, typename Shape::layout_type>> index_at(
      detail::number offset) const noexcept {
    const auto whole = detail_geometry();
    const detail::offset_range used = whole.range(INT64_MAX, true);
    if (offset.saturated() < used.lowest || offset.saturated() >= used.lowest + used.span) return std::nullopt;
    std::int64_t found[sizeof...(Axis) + 1]{};
    if (!detail::inverse<sizeof...(Axis)>{whole}.find(offset.value - used.lowest, found)) return std::nullopt;
    return basic_index<index_type, typename Shape::layout_type>{{}, {static_cast<index_type>(found[Axis])...}};
  }

  template <std::size_t Along>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type detail_stride() const noexcept {
    if constexpr (is_static<Along>) {
      return static_cast<index_type>(detail::value_of<detail_fixed::value.strides[Along]>);
    } else if constexpr (detail_is_packed) {
      return static_cast<index_type>(
          ((detail::value_of<(Axis > Along)> ? this->held().template get<Axis>() : index_type{1}) * ...));
    } else {
      return this->detail_stored[slot<Along>];
    }
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail::geometry<sizeof...(Axis)> detail_geometry() const noexcept {
    return {{static_cast<std::int64_t>(this->held().template get<Axis>())...},
            {static_cast<std::int64_t>(detail_stride<Axis>())...},
            detail_block_axis,
            block};
  }

  template <class... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail_indices detail_index(const Indices&... indices) const {
    using indexing = detail::indexing<Shape, Indices...>;
#if defined(DIMLIT_CHECK_BOUNDS)
    if constexpr (sizeof...(Axis) != 0) {
      const auto given = indexing::template arrange<detail::number>(indices...);
      if (const std::size_t axis = detail::first_outside(shape(), given); axis != detail::not_found) {
        detail::raise_error(detail::explain_index("index", shape(), axis, given[axis]));
      }
    }
#endif
    return indexing::template arrange<index_type>(indices...);
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type detail_offset(
      [[maybe_unused]] const detail_indices& index) const noexcept {
    index_type offset = 0;
    if constexpr (detail_is_packed) {
      ((offset = static_cast<index_type>(offset * this->held().template get<Axis>() + index[Axis])), ...);
    } else {
      ((offset = static_cast<index_type>(offset + offset_along<Axis>(index[Axis]))), ...);
    }
    return offset;
  }

 private:
  static constexpr std::int64_t block = detail_fixed::value.block;

  template <std::size_t Along>
  static constexpr bool is_static = detail_fixed::value.strides[Along] != dynamic;

  template <std::size_t Along>
  static constexpr std::size_t slot =
      is_static<Along> ? 0 : (std::size_t{Axis + 1 <= Along && !is_static<Axis>} + ... + 0);

  template <std::size_t Along>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type offset_along(index_type index) const noexcept {
    if constexpr (Along == detail_block_axis) {
      // Unsigned, so that dividing by a power of two is one shift.
      using natural = std::make_unsigned_t<index_type>;
      const auto blocks = static_cast<index_type>(static_cast<natural>(index) / static_cast<natural>(block));
      const auto within = static_cast<index_type>(static_cast<natural>(index) % static_cast<natural>(block));
      return static_cast<index_type>(blocks * detail_stride<Along>() + within);
    } else {
      return static_cast<index_type>(index * detail_stride<Along>());
    }
  }
};

/// What `packed`, `strided`, `pitched` and `blocked` return.
template <class T>
concept any_mapping = requires { typename std::remove_cvref_t<T>::detail_fixed; };

namespace detail {
template <class Source, class Axes>
struct strides_of;

template <class Source, std::size_t... Axis>
struct strides_of<Source, std::index_sequence<Axis...>> {
  using type = given_strides<Source::value.block_axis, Source::value.block, Source::value.strides[Axis]...>;
};

/// The mapping of a shape whose static strides are those of the geometry `Source::value`.
template <class S, class Source>
using mapping_for = basic_mapping<S, typename strides_of<Source, std::make_index_sequence<S::rank()>>::type>;

template <class S>
using packed_mapping = basic_mapping<S, packed_strides>;
}  // namespace detail

/// A stride by name or position: a std::integral_constant if it is static, else the integer.
template <detail::axis_literal Axis, any_mapping Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto stride(const Mapping& mapping) noexcept {
  using shape_type = typename Mapping::shape_type;
  if constexpr (constexpr std::size_t axis = detail::axis_in<typename shape_type::layout_type, Axis>;
                axis == detail::not_found) {
    return refuse(detail::mistake<detail::absent_axis<shape_type, Axis>>);
  } else {
    return detail::constant_or<Mapping::detail_fixed::value.strides[axis]>(mapping.template detail_stride<axis>());
  }
}

template <detail::axis_literal Axis, detail::is_placeholder Failed>
[[nodiscard]] constexpr Failed stride(const Failed& failed) noexcept {
  return failed;
}
}  // namespace dimlit
