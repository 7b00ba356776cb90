#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/indexing/indexing.hpp>
#include <dimlit/mappings/indexing/offsets.hpp>
#include <dimlit/mappings/modes/mode_table.hpp>
#include <dimlit/shapes/gives_shape.hpp>
#include <utility>

namespace dimlit {
template <class Shape, class Modes>
class basic_mapping;

namespace detail {
/// A mapping stores its shape's `?`s, and then its own, in one array.
template <class Shape, class Modes, std::size_t Count = Shape::rank_dynamic() + mode_table<Shape, Modes>::stored>
using mapping_integers = stored_integers<typename Shape::index_type, Count, type_if<Count == 0, Modes, void>>;

/// The library's way into a mapping, and a mapping's way into a rule.
template <class Mapping>
struct mapping_access;

template <class Shape, class Modes>
struct mapping_access<basic_mapping<Shape, Modes>> : typed_argument<mapping_ref, typename Shape::index_type>,
                                                     mapping_integers<Shape, Modes> {
  using mapping = basic_mapping<Shape, Modes>;
  using index_type = typename Shape::index_type;
  using table = mode_table<Shape, Modes>;
  using axes = std::make_index_sequence<Shape::rank()>;
  using stored_ref = stored_mapping_ref<Shape::rank(), table::count>;

  static constexpr std::size_t first_own = Shape::rank_dynamic();  ///< Where the stored numbers of the modes start.
  static constexpr bool is_packed = std::is_same_v<Modes, packed_modes>;
  /// An origin and one stride for each dimension say it all.
  static constexpr bool is_strided = table::count == Shape::rank() && !table::swizzle.is_on();
  static constexpr bool is_plain = is_strided && table::origin == 0;

  template <std::size_t Place>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr index_type mode_stride(
      [[maybe_unused]] const mapping& m) noexcept {
    if constexpr (constexpr std::int64_t fixed = table::value.at[Place].stride; fixed != dynamic) {
      return static_cast<index_type>(fixed);
    } else if constexpr (is_packed) {
      return static_cast<index_type>(mode_stride<Place + 1>(m) * m.shape().template get<Place + 1>());
    } else {
      return m.stored[value_of<first_own + stored_among(table::value.at, Place + 1) - 1>];
    }
  }

  template <std::size_t... Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr std::array<index_type, sizeof...(Axis)> strides(
      [[maybe_unused]] const mapping& m, std::index_sequence<Axis...> /*axes*/) noexcept {
    return {mode_stride<outer_mode(table::value.at, Axis)>(m)...};
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr index_type origin([[maybe_unused]] const mapping& m) noexcept {
    if constexpr (table::origin == dynamic) {
      return m.stored[first_own + table::stored - 1];
    } else {
      return static_cast<index_type>(table::origin);
    }
  }

  template <class... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr index_type offset(const mapping& m,
                                                                        [[maybe_unused]] const Indices&... indices) {
    if constexpr (Shape::rank() == 0) {
      return m.flat(0);
    } else {
      if constexpr (checks_preconditions) indexing<Shape, Indices...>::check(m.shape(), indices...);
      if constexpr (by_position<Shape, Indices...>) {
        index_type index[] = {static_cast<index_type>(indices)...};
        return detail::sum_modes(static_cast<Modes*>(nullptr), static_cast<Shape*>(nullptr), m.stored, index);
      } else {
        auto index = indexing<Shape, Indices...>::template arrange<index_type>(axes{}, indices...);
        return detail::sum_modes(static_cast<Modes*>(nullptr), static_cast<Shape*>(nullptr), m.stored, index.at);
      }
    }
  }

  /// What a mapping stores, from a shape and the `?`s of its modes.
  template <std::size_t... Own>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto join(const Shape& shape,
                                                                [[maybe_unused]] const std::int64_t* own,
                                                                std::index_sequence<Own...> /*all*/) noexcept {
    std::int64_t all[first_own + table::stored + 1]{};
    std::int64_t* end = all;
    argument<Shape>::load(shape, end);
    ((end[Own] = own[Own]), ...);
    return mapping_access::take(all);
  }

  /// What a rule gives, or for a packed mapping, which needs none, the answer passed in.
  template <class Rule, class Answer>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr Answer measure([[maybe_unused]] const mapping& m,
                                                                     [[maybe_unused]] Answer if_packed) noexcept {
    if constexpr (is_packed) {
      return if_packed;
    } else {
      return static_cast<Answer>(detail::run<Rule>({}, m));
    }
  }

  [[nodiscard]] static constexpr stored_ref lower(const mapping& m, bool is_foreign = false) noexcept {
    std::int64_t values[first_own + table::stored + 1]{};
    std::int64_t* end = values;
    mapping_access::load(m, end);
    const auto shape = access::ref(m.shape());
    auto all = modes();
    fill_modes(all.at, table::count, shape.extents, values + first_own, is_packed);
    return {{shape, nullptr, table::count, is_packed, swizzle(), number{origin(m)}.value, no_node, is_foreign},
            shape.stored,
            all};
  }

  /// What the type fixes.
  [[nodiscard]] static constexpr stored_ref pattern() noexcept {
    const auto shape = access::pattern<Shape>();
    return {{shape, nullptr, table::count, is_packed, swizzle(), table::origin, no_node, false, table::origin_multiple},
            shape.stored,
            modes()};
  }

  static constexpr stored_ref trace_inputs(program& steps, bool is_foreign = false) noexcept {
    constexpr std::int64_t most = largest_index<index_type>;
    const auto shape = argument<Shape>::trace_inputs(steps);
    const auto all = modes();
    const int first = steps.size;
    for (std::size_t place = 0; table::stored != 0 && place != table::count; ++place) {
      if (all.at[place].stores_extent()) steps.add_input(0, most);
      if (all.at[place].stride == dynamic) steps.add_input(std::is_signed_v<index_type> ? -most : 0, most);
    }
    if (table::origin == dynamic) steps.add_input(std::is_signed_v<index_type> && !swizzle().is_on() ? -most : 0, most);
    return {
        {shape, nullptr, table::count, is_packed, swizzle(), table::origin, first, is_foreign, table::origin_multiple},
        shape.stored,
        all};
  }

  // Copies, because device code may not use the constants themselves.

  [[nodiscard]] static constexpr auto modes() noexcept {
    constexpr auto fixed = table::value;
    return fixed;
  }

  [[nodiscard]] static constexpr xor_swizzle swizzle() noexcept {
    constexpr xor_swizzle fixed = table::swizzle;
    return fixed;
  }
};

template <class Shape, class Modes>
struct argument<basic_mapping<Shape, Modes>> : mapping_access<basic_mapping<Shape, Modes>> {};
}  // namespace detail
}  // namespace dimlit
