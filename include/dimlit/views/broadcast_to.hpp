#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/rules/broadcasting.hpp>
#include <dimlit/views/derived.hpp>

namespace dimlit {
namespace detail {
struct stretched_strides {
  static constexpr const char* name = "broadcast_to";

  template <std::size_t Rank, std::size_t SourceRank>
  DIMLIT_DETAIL_INLINE static constexpr void stretch(geometry<Rank>& made,
                                                     const geometry<SourceRank>& source) noexcept {
    constexpr std::size_t added = Rank - SourceRank;
    for (std::size_t axis = 0; axis != added; ++axis) made.strides[axis] = 0;
    for (std::size_t axis = 0; axis != SourceRank; ++axis) {
      const std::int64_t from = source.extents[axis];
      made.strides[added + axis] = from == 1                                      ? 0
                                   : from == dynamic && source.strides[axis] != 0 ? dynamic
                                                                                  : source.strides[axis];
    }
    made.block_axis = source.block_axis == not_found ? not_found : added + source.block_axis;
    made.block = source.block;
  }

  template <std::size_t Rank, std::size_t SourceRank>
  static constexpr bool foresee(geometry<Rank>& made, const geometry<SourceRank>& source, const shape_ref& shape,
                                const complaint& complain) noexcept {
    stretch(made, source);
    return keeps_blocks(made, source, shape, complain);
  }

  template <std::size_t Rank, class View>
  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<Rank>& made, std::int64_t& /*offset*/, const View& source,
                                                    const complaint& complain) noexcept {
    const auto whole = source.mapping().detail_geometry();
    stretch(made, whole);
    return keeps_blocks(made, whole, access::ref(source.shape()), complain);
  }

 private:
  /// Within a block the stride is always 1, so a blocked axis cannot stretch.
  template <std::size_t Rank, std::size_t SourceRank>
  DIMLIT_DETAIL_INLINE static constexpr bool keeps_blocks(const geometry<Rank>& made,
                                                          const geometry<SourceRank>& source, const shape_ref& shape,
                                                          const complaint& complain) noexcept {
    return source.block_axis == not_found || source.extents[source.block_axis] != 1 ||
           made.extents[made.block_axis] <= 1 ||
           complain(errc::needs_copy, blocked_dimension{shape, source.block_axis, source.block});
  }
};
}  // namespace detail

/// The same elements in a larger shape, repeated by strides of 0.
template <any_view View, typed_shape Target>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto broadcast_to(const View& v, const Target& target) {
  return detail::derive<detail::stretched_strides>({}, v,
                                                   detail::run<detail::broadcast_to_rule>({}, v.shape(), target));
}

template <any_view View, typed_shape Target>
constexpr auto try_broadcast_to(const View& v, const Target& target) {
  return detail::try_derive<detail::stretched_strides>(v, dimlit::try_broadcast_to(v.shape(), target));
}
}  // namespace dimlit
