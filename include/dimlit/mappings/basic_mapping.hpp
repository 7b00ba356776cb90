#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/inverse.hpp>
#include <dimlit/mappings/mapping_access.hpp>
#include <dimlit/mappings/measures.hpp>
#include <optional>

namespace dimlit {
namespace detail {
/// Marks a constructor whose arguments are known to be valid.
struct unchecked_tag {};

namespace bases {
/// Holds a value, in no space if its type is empty. It is a private base.
template <class T, bool = std::is_empty_v<T>>
struct compact {
  T value;
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr const T& held() const noexcept { return value; }
};

template <class T>
struct compact<T, true> {
  compact() = default;
  DIMLIT_DETAIL_INLINE constexpr compact(const T& /*value*/) noexcept {}
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr T held() noexcept { return {}; }
};
}  // namespace bases
}  // namespace detail

/// Turns indices into offsets. `packed`, `strided`, `pitched` and `blocked` make one; its template arguments are not
/// part of the interface. It stores only what its type leaves open.
template <class Shape, class Modes>
class basic_mapping
    : detail::bases::compact<Shape>,
      detail::bases::index_store<typename Shape::index_type, detail::mode_table<Shape, Modes>::stored, Modes> {
  using table = detail::mode_table<Shape, Modes>;
  using inside = detail::mapping_access<basic_mapping>;
  friend inside;

 public:
  using shape_type = Shape;
  using index_type = typename Shape::index_type;
  using detail_mapping_tag = void;

  /// Only a mapping that stores nothing has this.
  basic_mapping() = default;

  DIMLIT_DETAIL_INLINE constexpr basic_mapping(detail::unchecked_tag /*tag*/, const Shape& extents,
                                               const std::int64_t* open_strides) noexcept
      : detail::bases::compact<Shape>{extents},
        detail::bases::index_store<index_type, table::stored, Modes>(
            detail::stored_integers<index_type, table::stored, Modes>::take(open_strides)) {}

  [[nodiscard]] static constexpr std::size_t rank() noexcept { return Shape::rank(); }
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Shape shape() const noexcept { return this->held(); }

  /// In elements. A blocked dimension's is the distance between blocks.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::array<index_type, Shape::rank()> strides() const noexcept {
    return inside::strides(*this, typename inside::axes{});
  }

  /// The offset of an index, given by position, by name with `at`, or whole.
  template <detail::index_argument... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator()(const Indices&... indices) const {
    if constexpr (detail::indexing<Shape, Indices...>::is_valid) {
      return inside::offset(typename inside::places{}, *this, indices...);
    } else {
      return refuse(detail::bad_indices<Shape, Indices...>);
    }
  }

  /// How many elements lie from the lowest offset to the highest. A last block counts in full.
  [[nodiscard]] constexpr index_type required_span_size() const noexcept {
    return inside::template measure<detail::reach_rule<false>>(*this, shape().size());
  }

  /// 0, unless a stride is negative.
  [[nodiscard]] constexpr index_type min_offset() const noexcept {
    return static_cast<index_type>(0 - inside::template measure<detail::reach_rule<true>>(*this, index_type{0}));
  }

  /// Whether the offsets are those of `packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept {
    return inside::template measure<detail::contiguous_rule>(*this, true);
  }

  /// An index that has this offset, if any has. It raises if the search is too long.
  [[nodiscard]] constexpr std::optional<basic_index<index_type, typename Shape::layout_type>> index_at(
      detail::number offset) const {
    const std::int64_t lowest = detail::number{min_offset()}.value;
    if (offset.saturated() < lowest || offset.saturated() >= lowest + static_cast<std::int64_t>(required_span_size())) {
      return std::nullopt;
    }
    const auto whole = inside::lower(*this);
    std::int64_t found[Shape::rank() + 1]{};
    const detail::search outcome = detail::inverse<table::count>{whole}.find(offset.value - lowest, found);
    if (outcome == detail::search::given_up) detail::raise_failure<detail::search_failure<Shape>>(0, shape());
    if (outcome == detail::search::absent) return std::nullopt;
    basic_index<index_type, typename Shape::layout_type> index{};
    for (std::size_t axis = 0; axis != Shape::rank(); ++axis) index.values[axis] = static_cast<index_type>(found[axis]);
    return index;
  }
};

/// What `packed`, `strided`, `pitched` and `blocked` return.
template <class T>
concept any_mapping = requires { typename std::remove_cvref_t<T>::detail_mapping_tag; };

namespace detail {
template <class S>
using packed_mapping = basic_mapping<S, packed_modes>;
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

/// A stride by name or position: a std::integral_constant if it is static, else the integer.
template <detail::axis_literal Axis, any_mapping Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto stride(const Mapping& mapping) noexcept {
  using shape_type = typename Mapping::shape_type;
  using inside = detail::mapping_access<Mapping>;
  if constexpr (constexpr std::size_t axis = detail::axis_in<typename shape_type::layout_type, Axis>;
                axis == detail::not_found) {
    return refuse(detail::mistake<detail::absent_axis<shape_type, Axis>>);
  } else {
    constexpr std::size_t place = detail::outer_mode(inside::table::value.at, axis);
    return detail::constant_or<inside::table::value.at[place].stride>(inside::template mode_stride<place>(mapping));
  }
}

template <detail::axis_literal Axis, detail::is_placeholder Failed>
[[nodiscard]] constexpr Failed stride(const Failed& failed) noexcept {
  return failed;
}
}  // namespace dimlit
