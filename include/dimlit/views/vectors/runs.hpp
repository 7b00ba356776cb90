#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/views/vectors/vector_width.hpp>
#include <utility>

// Where a run of elements along a view's last dimension meets the view's edges.
namespace dimlit::detail {
/// How an edge changes along the last dimension.
struct edge_slope {
  std::int64_t step = 0;   ///< From each element of a run to the next.
  std::int64_t run = 1;    ///< The longest runs for which that holds.
  std::int64_t reach = 0;  ///< From its origin to its highest offset, or `dynamic`.
};

[[nodiscard]] constexpr edge_slope slope_of(const mapping_ref& edge) noexcept {
  edge_slope slope{0, 8 * max_vector_bytes, 0};
  bool is_found = false;
  for (const mode* next = edge.modes; next != edge.modes + edge.mode_count; ++next) {
    if (next->extent == 1) continue;
    if (next->stride == dynamic || (next->extent < 0 && next->stride != 0)) slope.reach = dynamic;
    if (slope.reach != dynamic && next->stride > 0) slope.reach += (next->extent - 1) * next->stride;
    if (next->axis + 1U != edge.rank || std::exchange(is_found, true)) continue;
    slope.step = larger<std::int64_t>(next->stride, 0);
    if (!next->is_last) slope.run = power_of_two_in(next->extent, slope.run);
    if (next->stride < 0) slope.run = 1;
  }
  return slope;
}

template <class Edge>
inline constexpr edge_slope slope_for = slope_of(mapping_access<Edge>::pattern());

/// A view that has no edges.
template <class View>
struct runs_of {
  static constexpr std::int64_t longest = 8 * max_vector_bytes;
  static constexpr bool is_masked = false;
  static constexpr bool may_be_cut = false;      ///< An edge may pass through a run.
  static constexpr bool knows_its_reach = true;  ///< So `are_whole` can be asked.

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr int inside(const View& /*v*/, const auto& /*index*/,
                                                                 int length) noexcept {
    return length;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool inside_uncut(const View& /*v*/,
                                                                        const auto& /*index*/) noexcept {
    return true;
  }

  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool are_whole(const View& /*v*/) noexcept { return true; }
};

template <class View, class Edges = typename View::detail_edges>
struct masked_runs;

template <class View, std::size_t... Edge>
struct masked_runs<View, std::index_sequence<Edge...>> {
  template <std::size_t Nth>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr const auto& edge(const View& v) noexcept {
    return nth_mapping<View::detail_places + Nth>(v.detail_mappings);
  }

  template <std::size_t Nth>
  static constexpr edge_slope slope = slope_for<
      std::remove_cvref_t<decltype(nth_mapping<View::detail_places + Nth>(std::declval<View>().detail_mappings))>>;

  static constexpr std::int64_t longest = power_of_two_in((slope<Edge>.run | ... | 0), 8 * max_vector_bytes);
  static constexpr bool is_masked = sizeof...(Edge) != 0;
  static constexpr bool may_be_cut = ((slope<Edge>.step != 0) || ...);
  static constexpr bool knows_its_reach = ((slope<Edge>.step == 0 || slope<Edge>.reach != dynamic) && ...);

  /// How many leading elements of the run at an index exist. The edges that cut runs come first, since that part is
  /// the same for many runs.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr int inside([[maybe_unused]] const View& v,
                                                                 [[maybe_unused]] const auto& index, int length) {
    ((length = value_of<slope<Edge>.step> == 0 ? length : before<slope<Edge>.step>(edge<Edge>(v)(index), length)), ...);
    return inside_uncut(v, index) ? length : 0;
  }

  /// Whether a run is inside the edges that pass through no run.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool inside_uncut([[maybe_unused]] const View& v,
                                                                        [[maybe_unused]] const auto& index) {
    return ((value_of<slope<Edge>.step> != 0 || edge<Edge>(v)(index) < 0) && ...);
  }

  /// Whether no edge passes through a run, since each that could lies beyond them all.
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr bool are_whole([[maybe_unused]] const View& v) noexcept {
    return ((value_of<slope<Edge>.step> == 0 ||
             edge<Edge>(v).origin() < value_of<-larger<std::int64_t>(slope<Edge>.reach, 0)>) &&
            ...);
  }

 private:
  /// How many of `length` steps from an offset are negative.
  template <std::int64_t Step, class Index>
  [[nodiscard]] DIMLIT_DETAIL_INLINE static constexpr int before(Index offset, int length) noexcept {
    using wide = decltype(offset + length);
    const wide room = larger<wide>(-offset, 0);
    return static_cast<int>(
        smaller<wide>(Step > 1 ? static_cast<wide>(divide_up(room, larger<std::int64_t>(Step, 1))) : room, length));
  }
};

template <class T, std::size_t Places, class... Mappings>
struct runs_of<composite_view<T, Places, Mappings...>> : masked_runs<composite_view<T, Places, Mappings...>> {};
}  // namespace dimlit::detail
