#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/distributions/nvidia/boxes.hpp>

namespace dimlit::nvidia {
/// The type of a tensor's elements. The values are those of `CUtensorMapDataType`.
enum class tensor_element : std::uint8_t {
  uint8,
  uint16,
  uint32,
  int32,
  uint64,
  int64,
  float16,
  float32,
  float64,
  bfloat16,
};

/// One copy of the engine: the offset of its first element in the tile, and its coordinates in the engine's order.
template <std::size_t Rank>
struct tensor_box {
  int offset;
  std::array<int, Rank> coordinates;
};

/// What `cuTensorMapEncodeTiled` needs. The lists are in the engine's order, which is the innermost first.
struct dyn_tensor_map {
  tensor_element element = tensor_element::uint8;
  std::uint32_t rank = 0;
  void* address = nullptr;
  std::array<std::uint64_t, detail::max_tensor_rank> extents{};
  std::array<std::uint64_t, detail::max_tensor_rank - 1> strides{};  ///< In bytes, from the second dimension on.
  std::array<std::uint32_t, detail::max_tensor_rank> box{};
  int swizzle_bytes = 0;
  std::array<std::size_t, detail::max_tensor_rank> axes{};  ///< The position of each dimension in the view.
  int tile_bytes = 0;                                       ///< What a barrier must expect for a whole tile.
  int box_count = 0;                                        ///< How many boxes make a tile.
  detail::box_plan detail_plan{};

  /// A box of the tile that starts at the tensor's first element.
  [[nodiscard]] constexpr tensor_box<detail::max_tensor_rank> nth_box(detail::number nth) const {
    if (nth.too_large || nth.value < 0 || nth.value >= box_count) {
      detail::raise_error(detail::say(error{errc::out_of_bounds})
                          << "there is no box " << nth << " among " << box_count);
    }
    tensor_box<detail::max_tensor_rank> found{static_cast<int>(nth.value * detail_plan.box_size), {}};
    for (std::size_t place = 0; place != detail_plan.rank; ++place)
      found.coordinates[place] = static_cast<int>(detail_plan.start(nth.value, detail_plan.axes[place]));
    return found;
  }
};

/// The same for a typed view and a static tile. Its own members are static, so a kernel needs only its type. Its
/// template arguments are not part of the interface.
template <class Layout, class Tile, std::int64_t ElementBits>
class basic_tensor_map : public dyn_tensor_map {
  using planned = detail::constant_call<detail::boxes_rule, Tile, Layout, detail::fixed_number<ElementBits>>;
  using places = std::make_index_sequence<Layout::rank()>;

 public:
  static constexpr int tile_bytes = static_cast<int>(Tile{}.size() * (ElementBits / 8));
  static constexpr int box_count = static_cast<int>(planned::value.extra.boxes);

  /// An index of the view, by position or by name, in the engine's order.
  template <detail::index_argument... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto coordinates(const Indices&... indices) noexcept {
    if constexpr (detail::indexing<Layout, Indices...>::is_valid) {
      return box_at<false, 0>(places{}, indices...).coordinates;
    } else {
      return refuse(detail::bad_indices<Layout, Indices...>);
    }
  }

  /// The boxes of the tile that starts at an index of the view. It may pass any edge.
  template <detail::index_argument... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto boxes_at(const Indices&... indices) noexcept {
    if constexpr (detail::indexing<Layout, Indices...>::is_valid) {
      return boxes<false>(std::make_integer_sequence<int, box_count>{}, indices...);
    } else {
      return refuse(detail::bad_indices<Layout, Indices...>);
    }
  }

  /// The same, for an index that counts tiles along each of the tile's dimensions.
  template <detail::index_argument... Indices>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr auto boxes_of_tile(const Indices&... indices) noexcept {
    if constexpr (detail::indexing<Layout, Indices...>::is_valid) {
      return boxes<true>(std::make_integer_sequence<int, box_count>{}, indices...);
    } else {
      return refuse(detail::bad_indices<Layout, Indices...>);
    }
  }

 private:
  template <std::size_t Place>
  static constexpr std::size_t axis_at = planned::value.extra.axes[Place];

  template <bool CountsTiles, int Nth, std::size_t... Place, class... Indices>
  DIMLIT_DETAIL_INLINE static constexpr tensor_box<sizeof...(Place)> box_at(std::index_sequence<Place...> all,
                                                                            const Indices&... indices) noexcept {
    using detail::value_of;
    const auto index = detail::indexing<Layout, Indices...>::template arrange<std::int64_t>(all, indices...);
    return {static_cast<int>(value_of<Nth * planned::value.extra.box_size>),
            {static_cast<int>(index.at[value_of<axis_at<Place>>] *
                                  (CountsTiles ? value_of<planned::value.extra.tile[axis_at<Place>]> : 1) +
                              value_of<planned::value.extra.start(Nth, axis_at<Place>)>)...}};
  }

  template <bool CountsTiles, int... Nth>
  DIMLIT_DETAIL_INLINE static constexpr std::array<tensor_box<Layout::rank()>, sizeof...(Nth)> boxes(
      std::integer_sequence<int, Nth...> /*all*/, const auto&... indices) noexcept {
    return {box_at<CountsTiles, Nth>(places{}, indices...)...};
  }
};
}  // namespace dimlit::nvidia
