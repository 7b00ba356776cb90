#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/compare.hpp>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/mappings/any_mapping.hpp>
#include <dimlit/mappings/indexing/inverse.hpp>
#include <dimlit/mappings/mapping_access.hpp>
#include <dimlit/mappings/measures.hpp>
#include <dimlit/mappings/modes/parts.hpp>
#include <dimlit/mappings/text/render.hpp>
#include <optional>

namespace dimlit {
namespace detail {
/// Marks a constructor whose arguments are known to be valid.
struct valid_tag {};

/// What puts numbers in for the `?`s of a mapping's type; see literals.hpp.
struct fill_rule;

/// `[]`; see operations/subscript.hpp.
struct subscript_rule;

/// Gives a rule what a mapping's type fixes.
template <class Mapping>
struct pattern_of {
  using index_type = typename Mapping::index_type;
};

template <class Mapping>
struct argument<pattern_of<Mapping>> : fixed_argument<argument<pattern_of<Mapping>>, mapping_ref> {
  static constexpr auto get() noexcept { return mapping_access<Mapping>::pattern(); }
};

/// Builds a mapping from its shape's `?`s and then its own. It spells the type anew, for the reason that `shape_maker`
/// does.
template <class Shape, class Modes>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_mapping<Shape, Modes> from_stored(
    basic_mapping<Shape, Modes>* /*type*/, [[maybe_unused]] const std::int64_t* numbers) noexcept {
  if constexpr (std::is_empty_v<basic_mapping<Shape, Modes>>) {
    return {};
  } else {
    return DIMLIT_DETAIL_BIT_CAST((mapping_integers<Shape, Modes>::take(numbers)), basic_mapping<Shape, Modes>);
  }
}

/// Builds a mapping from a shape, and the `?`s of its modes.
template <class Shape, class Modes>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_mapping<Shape, Modes> make_mapping(
    const Shape& shape, Modes /*type*/, const std::int64_t* numbers) noexcept {
  return {valid_tag{}, shape, numbers};
}
}  // namespace detail

/// Turns indices into offsets. It is the type of `mapping<"...">`, and of what `packed` and its like return. Its
/// template arguments are not part of the interface. It stores only the `?`s of its type.
template <class Shape, class Modes>
class basic_mapping : public detail::mapping_integers<Shape, Modes>::storage {
  using integers = detail::mapping_integers<Shape, Modes>;
  using table = detail::mode_table<Shape, Modes>;
  using inside = detail::mapping_access<basic_mapping>;
  friend inside;
  using integers::storage::stored;

 public:
  using shape_type = Shape;
  using index_type = typename Shape::index_type;
  using detail_mapping_tag = void;
  static constexpr detail::kinds detail_kind = detail::kind::typed_mapping;
  static constexpr bool detail_has_promises = table::has_promises;

  /// Only a mapping whose shape has no `?` has this.
  basic_mapping()
    requires(Shape::rank_dynamic() == 0)
  = default;

  DIMLIT_DETAIL_INLINE constexpr basic_mapping(detail::valid_tag /*tag*/, const Shape& extents,
                                               const std::int64_t* numbers) noexcept
      : integers::storage(inside::join(extents, numbers, std::make_index_sequence<table::stored>{})) {}

  /// From the `?`s of its text, in order. This needs <dimlit/algebra.hpp>.
  template <detail::integer_like... Numbers>
    requires(sizeof...(Numbers) != 0 && !std::is_same_v<Modes, detail::packed_modes>)
  DIMLIT_DETAIL_INLINE constexpr explicit(sizeof...(Numbers) == 1) basic_mapping(Numbers... numbers)
      : basic_mapping(detail::valid_tag{}, detail::run<detail::fill_rule>({}, detail::pattern_of<basic_mapping>{},
                                                                          detail::plain_integer(numbers)...)) {}

  template <detail::integer_like... Numbers>
    requires(!std::is_same_v<Modes, detail::packed_modes>)
  DIMLIT_DETAIL_INLINE constexpr basic_mapping(unchecked_t /*tag*/, Numbers... numbers)
      : basic_mapping(detail::valid_tag{},
                      detail::run<detail::assumed<detail::deferred<detail::fill_rule, basic_mapping>>>(
                          {}, detail::pattern_of<basic_mapping>{}, detail::plain_integer(numbers)...)) {}

  /// The number of dimensions.
  [[nodiscard]] static constexpr std::size_t rank() noexcept { return Shape::rank(); }

  /// The names and extents.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr Shape shape() const noexcept {
    if constexpr (std::is_empty_v<Shape>) {
      return {};
    } else {
      return DIMLIT_DETAIL_BIT_CAST((detail::stored_integers<index_type, Shape::rank_dynamic()>::take(stored)), Shape);
    }
  }

  /// The number of elements.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type size() const noexcept { return shape().size(); }

  /// In elements. A nested dimension's is that of its last mode: the distance between blocks.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::array<index_type, Shape::rank()> strides() const noexcept {
    return inside::strides(*this, typename inside::axes{});
  }

  /// Each dimension's modes in turn, the fastest first.
  [[nodiscard]] constexpr auto modes() const noexcept { return detail::mode_range<table::count>{inside::lower(*this)}; }

  /// What is added to the modes' offset, before the swizzle.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type origin() const noexcept { return inside::origin(*this); }

  /// It has `bits`, `base` and `shift`, and takes an offset. Without a swizzle, it has 0 bits and changes nothing.
  [[nodiscard]] static constexpr detail::xor_swizzle swizzle() noexcept { return inside::swizzle(); }

  /// Drops a dimension: the first, or the one that `at` names. Of the only dimension, it gives the offset.
  template <detail::one_index Index>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator[](Index index) const {
    if constexpr (rank() == 1) {
      return (*this)(index);
    } else {
      return detail::run<detail::assumed<detail::deferred<detail::subscript_rule, Index>>>({}, *this, index);
    }
  }

  /// The offset of an index, given by position, by name with `at`, or whole.
  template <detail::index_argument... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto operator()(const Indices&... indices) const {
    if constexpr (detail::indexes<Shape, Indices...>) {
      return inside::offset(*this, indices...);
    } else {
      return refuse(detail::bad_indices<Shape, Indices...>);
    }
  }

  /// The offset of the element with this number, counting with the first dimension fastest.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr index_type flat(detail::number index) const {
    auto digits = detail::split_flat(shape(), index);
    return detail::sum_modes(static_cast<Modes*>(nullptr), static_cast<Shape*>(nullptr), stored, digits.at);
  }

  /// How many elements lie from `min_offset()` to the highest offset. A last block counts in full.
  [[nodiscard]] constexpr index_type required_span_size() const noexcept {
    return inside::template measure<detail::span_rule>(*this, size());
  }

  /// The lowest offset, or 0 if none is negative.
  [[nodiscard]] constexpr index_type min_offset() const noexcept {
    return static_cast<index_type>(0 - inside::template measure<detail::depth_rule>(*this, index_type{0}));
  }

  /// Whether the offsets are those of `packed(shape())`.
  [[nodiscard]] constexpr bool is_contiguous() const noexcept {
    return inside::template measure<detail::contiguous_rule>(*this, true);
  }

  /// An index that has this offset, if any has. It raises if the search is too long.
  [[nodiscard]] constexpr std::optional<basic_index<index_type, typename Shape::layout_type>> index_at(
      detail::number offset) const {
    const auto whole = inside::lower(*this);
    std::int64_t found[Shape::rank() + 1]{};
    if (!detail::was_found<true>(detail::inverse<table::count>{whole}.find_index(offset, found), shape())) {
      return std::nullopt;
    }
    basic_index<index_type, typename Shape::layout_type> index{};
    for (std::size_t axis = 0; axis != Shape::rank(); ++axis) index.values[axis] = static_cast<index_type>(found[axis]);
    return index;
  }

  /// Whether no two indices share an offset. It raises if the search is too long.
  [[nodiscard]] constexpr bool is_injective() const {
    const auto whole = inside::lower(*this);
    return !detail::was_found<false>(detail::inverse<table::count>{whole}.find_collision(), shape());
  }

 private:
  DIMLIT_DETAIL_INLINE constexpr basic_mapping(detail::valid_tag /*tag*/, const basic_mapping& made) noexcept
      : basic_mapping(made) {}
  constexpr basic_mapping(detail::valid_tag /*tag*/, detail::is_placeholder auto /*failed*/) noexcept {}
};

namespace detail {
template <class S>
using packed_mapping = basic_mapping<S, packed_modes>;
}  // namespace detail

/// A stride by name or position: a std::integral_constant if it is static, else the integer.
template <detail::axis_literal Axis, detail::typed_mapping Mapping>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto stride(DIMLIT_DETAIL_IN(Mapping) mapping) noexcept {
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

/// Says what to pass, unless an earlier mistake has left the operand.
template <detail::axis_literal Axis, detail::other_than<detail::kind::with_strides> Wrong>
constexpr auto stride(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"stride", detail::kind::mapping_or_view, Wrong>);
}

/// Compares names, modes, origins and swizzles, of typed and run-time mappings alike. `equivalent` compares offsets.
template <detail::own_mapping A, detail::own_mapping B>
[[nodiscard]] constexpr bool operator==(DIMLIT_DETAIL_IN(A) a, DIMLIT_DETAIL_IN(B) b) noexcept {
  const auto left = detail::argument<A>::lower(a);
  const auto right = detail::argument<B>::lower(b);
  bool same = detail::equal_refs(left, right) && left.mode_count == right.mode_count && left.swizzle == right.swizzle &&
              left.origin == right.origin;
  for (std::size_t place = 0; same && place != left.mode_count; ++place) {
    const detail::mode& one = left.modes[place];
    const detail::mode& other = right.modes[place];
    same = one.extent == other.extent && one.stride == other.stride && one.is_last == other.is_last;
  }
  return same;
}
}  // namespace dimlit

/// Equal mappings hash alike, typed or not.
template <dimlit::detail::own_mapping Mapping>
struct std::hash<Mapping> {
  [[nodiscard]] constexpr std::size_t operator()(const Mapping& value) const noexcept {
    return dimlit::detail::hash_mapping<void>(dimlit::detail::argument<Mapping>::lower(value));
  }
};
