#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/rules/indexing.hpp>
#include <dimlit/views/derived.hpp>
#include <dimlit/views/mappings.hpp>

namespace dimlit {
namespace detail {
template <class S, axis_literal Axis, class Step>
struct sliced_strides {
  static constexpr const char* name = "slice";
  static constexpr std::size_t axis = axis_in<typename S::layout_type, Axis>;
  static constexpr std::int64_t limit = largest_index<typename S::index_type>;

  template <std::size_t Rank>
  static constexpr bool foresee(geometry<Rank>& made, const geometry<Rank>& source, const shape_ref& shape,
                                const complaint& complain) noexcept {
    if (axis == source.block_axis) return complain(errc::needs_copy, blocked_dimension{shape, axis, source.block});
    keep_strides(made, source);
    // A step so long that the stride would not fit takes at most one element, and leaves the stride as it is.
    std::int64_t& stride = made.strides[axis];
    if (!scale(stride, static_value<Step>) || stride > limit || stride < -limit) stride = dynamic;
    return true;
  }

  template <std::size_t Rank, class View>
  DIMLIT_DETAIL_INLINE static constexpr bool follow(geometry<Rank>& made, std::int64_t& offset, const View& source,
                                                    const complaint& complain, number start, number step) noexcept {
    const auto whole = source.mapping().detail_geometry();
    keep_strides(made, whole);
    if (std::is_unsigned_v<typename View::index_type> && step.value < 0) {
      return complain(errc::overflow, "the step ", step, " needs negative offsets, which an unsigned index type lacks");
    }
    // Only where they are used are the products sure to fit.
    if (source.size() == 0 || made.extents[axis] == 0) return true;
    offset = slice_bound(whole.extents[axis], start.value, step.value) * whole.strides[axis];
    if (made.extents[axis] > 1) made.strides[axis] *= step.value;
    return true;
  }
};

template <class View, axis_literal Axis, class Step>
using slicing = sliced_strides<typename View::shape_type, Axis, Step>;
}  // namespace detail

/// The elements that Python's `[start:stop:step]` takes along one dimension.
template <detail::axis_literal Axis, any_view View, detail::integer_like Start, detail::integer_like Stop,
          detail::integer_like Step = detail::fixed_number<1>>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto slice(const View& v, Start start, Stop stop, Step step = {}) {
  const auto part = detail::run<detail::slice_rule>({}, v.shape(), detail::constant<Axis>{}, detail::saturate(start),
                                                    detail::saturate(stop), detail::saturate(step));
  return detail::derive<detail::slicing<View, Axis, Step>>({}, v, part, detail::saturate(start),
                                                           detail::saturate(step));
}

template <detail::axis_literal Axis, any_view View, detail::integer_like Start, detail::integer_like Stop,
          detail::integer_like Step = detail::fixed_number<1>>
constexpr auto try_slice(const View& v, Start start, Stop stop, Step step = {}) {
  return detail::try_derive<detail::slicing<View, Axis, Step>>(v, dimlit::try_slice<Axis>(v.shape(), start, stop, step),
                                                               detail::saturate(start), detail::saturate(step));
}

template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1, any_view View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto slice(const View& v) {
  using detail::fixed_number;
  const auto part = detail::run<detail::slice_rule>({}, v.shape(), detail::constant<Axis>{}, fixed_number<Start>{},
                                                    fixed_number<Stop>{}, fixed_number<Step>{});
  return detail::derive<detail::slicing<View, Axis, fixed_number<Step>>>({}, v, part, Start, Step);
}

template <detail::axis_literal Axis, std::int64_t Start, std::int64_t Stop, std::int64_t Step = 1, any_view View>
constexpr auto try_slice(const View& v) {
  using detail::fixed_number;
  return dimlit::try_slice<Axis>(v, fixed_number<Start>{}, fixed_number<Stop>{}, fixed_number<Step>{});
}
}  // namespace dimlit
