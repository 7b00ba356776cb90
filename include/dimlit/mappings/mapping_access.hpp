#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/indexing.hpp>
#include <dimlit/mappings/mode_table.hpp>
#include <dimlit/shapes/gives_shape.hpp>
#include <utility>

namespace dimlit {
template <class Shape, class Modes>
class basic_mapping;

namespace detail {
template <class Mapping>
struct mapping_access;

/// The library's way into a mapping, and a mapping's way into a rule.
template <class Shape, class Modes>
struct mapping_access<basic_mapping<Shape, Modes>> : typed_argument<mapping_ref, typename Shape::index_type> {
  using mapping = basic_mapping<Shape, Modes>;
  using index_type = typename Shape::index_type;
  using table = mode_table<Shape, Modes>;
  using axes = std::make_index_sequence<Shape::rank()>;
  using places = std::make_index_sequence<table::count>;

  static constexpr bool is_packed = std::is_same_v<Modes, packed_modes>;
  static constexpr bool is_nested = table::count != Shape::rank();

  template <std::size_t Place>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr index_type mode_stride(
      [[maybe_unused]] const mapping& m) noexcept {
    if constexpr (constexpr std::int64_t fixed = table::value.at[Place].stride; fixed != dynamic) {
      return static_cast<index_type>(fixed);
    } else if constexpr (is_packed) {
      return static_cast<index_type>(mode_stride<Place + 1>(m) * m.held().template get<Place + 1>());
    } else {
      return m.stored[value_of<open_strides_among(table::value.at, Place)>];
    }
  }

  template <std::size_t... Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr std::array<index_type, sizeof...(Axis)> strides(
      [[maybe_unused]] const mapping& m, std::index_sequence<Axis...> /*axes*/) noexcept {
    return {mode_stride<outer_mode(table::value.at, Axis)>(m)...};
  }

  template <std::size_t... Place, class... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr index_type offset(std::index_sequence<Place...> /*places*/,
                                                                        [[maybe_unused]] const mapping& m,
                                                                        [[maybe_unused]] const Indices&... indices) {
    index_type total = 0;
    if constexpr (Shape::rank() != 0) {
#if defined(DIMLIT_CHECK_BOUNDS)
      detail::check_bounds(axes{}, m.held(),
                           indexing<Shape, Indices...>::template arrange<number>(axes{}, indices...).at);
#endif
      auto index = indexing<Shape, Indices...>::template arrange<index_type>(axes{}, indices...);
      if constexpr (is_packed) {
        ((total = static_cast<index_type>(total * m.held().template get<Place>() + index.at[Place])), ...);
      } else {
        ((total = static_cast<index_type>(total + digit<table::value.at[Place].unit, table::value.at[Place].extent>(
                                                      index.at[value_of<table::value.at[Place].axis>]) *
                                                      mode_stride<Place>(m))),
         ...);
      }
    }
    return total;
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

  [[nodiscard]] static constexpr stored_mapping_ref<Shape::rank(), table::count> lower(const mapping& m) noexcept {
    return {access::ref(m.held()), modes(m, places{}), is_packed};
  }

  static constexpr stored_mapping_ref<Shape::rank(), table::count> describe(program& steps) noexcept {
    constexpr std::int64_t most = largest_index<typename Shape::index_type>;
    constexpr auto fixed = table::value;
    const auto shape = argument<Shape>::describe(steps);
    const int first = steps.size;
    for (std::size_t i = 0; i != table::stored; ++i) {
      steps.add_input(std::is_signed_v<typename Shape::index_type> ? -most : 0, most);
    }
    return {shape, fixed, is_packed, first};
  }

  DIMLIT_DETAIL_INLINE static constexpr void load(const mapping& m, std::int64_t*& inputs) noexcept {
    argument<Shape>::load(m.held(), inputs);
    stored_integers<index_type, table::stored, Modes>::load(m, inputs);
  }

 private:
  template <std::size_t... Place>
  [[nodiscard]] static constexpr auto modes([[maybe_unused]] const mapping& m,
                                            std::index_sequence<Place...> /*all*/) noexcept {
    constexpr auto fixed = table::value;
    auto all = fixed;
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): std::int8_t is an index type
    ((all.at[Place].stride = static_cast<std::int64_t>(mode_stride<Place>(m))), ...);
    return all;
  }
};

template <class Shape, class Modes>
struct argument<basic_mapping<Shape, Modes>> : mapping_access<basic_mapping<Shape, Modes>> {};
}  // namespace detail
}  // namespace dimlit
