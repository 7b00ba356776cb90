#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/engine/context.hpp>
#include <dimlit/engine/intervals.hpp>
#include <dimlit/errors/failure.hpp>
#include <utility>

// The checks that DIMLIT_CHECK_BOUNDS turns on.
namespace dimlit::detail {
template <class Index>
constexpr error explain_bounds(const shape_ref& shape, std::size_t axis, const Index& index) noexcept {
  const interval extent = shape.extents[axis] == dynamic ? interval{0, INT64_MAX, no_node} : shape.extents[axis];
  return say<Index>(error{errc::out_of_bounds}) << "index " << index << " is out of bounds for "
                                                << dimension<interval>{extent, shape.name(axis), &shape, axis};
}

/// How an index fails; see errors/failure.hpp. The check is the axis.
template <class S>
struct bounds_failure {
  static constexpr int checks = static_cast<int>(S::rank());

  static constexpr error explain(const S& shape, std::size_t axis, number index) noexcept {
    return explain_bounds(access::ref(shape), axis, index);
  }

  static constexpr error explain_types(int axis) noexcept {
    return explain_bounds(access::pattern<S>(), static_cast<std::size_t>(axis), "?");
  }
};

template <class S>
struct flat_failure {
  static constexpr int checks = 1;

  static constexpr error explain(const S& shape, number index) noexcept { return word(access::ref(shape), index); }
  static constexpr error explain_types(int /*check*/) noexcept { return word(access::pattern<S>(), dynamic); }

 private:
  static constexpr error word(const shape_ref& shape, number index) noexcept {
    return say<S>(error{errc::out_of_bounds}) << "flat index " << index << " is out of bounds for " << shape;
  }
};

template <class S, std::size_t... Axis>
DIMLIT_DETAIL_INLINE constexpr void check_bounds(std::index_sequence<Axis...> /*axes*/, const S& shape,
                                                 const number* index) {
  ((static_cast<std::uint64_t>(index[Axis].value) < static_cast<std::uint64_t>(shape.template get<Axis>())
        ? void()
        : raise_failure<bounds_failure<S>>(Axis, shape, Axis, index[Axis])),
   ...);
}
}  // namespace dimlit::detail
