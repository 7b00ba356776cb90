#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/concepts.hpp>
#include <dimlit/runtime/engine/arguments.hpp>
#include <dimlit/runtime/sentence.hpp>
#include <dimlit/runtime/shape_ref.hpp>
#include <dimlit/text/raise.hpp>

namespace dimlit::detail {
/// Whether the texts differ, ignoring case, by at most one added, dropped, changed or swapped character.
[[nodiscard]] constexpr bool is_near_miss(text_ref a, text_ref b) noexcept {
  const auto same = [&](std::size_t i, std::size_t j) { return (a.data[i] | 0x20) == (b.data[j] | 0x20); };
  const std::size_t shorter = a.size < b.size ? a.size : b.size;
  const std::size_t longer = a.size + b.size - shorter;
  std::size_t head = 0;
  std::size_t tail = 0;
  while (head < shorter && same(head, head)) ++head;
  while (head + tail < shorter && same(a.size - 1 - tail, b.size - 1 - tail)) ++tail;
  const std::size_t differing = longer - head - tail;
  if (head + tail == 0) return a.size == 2 && b.size == 2 && same(0, 1) && same(1, 0);
  return differing <= 1 || (differing == 2 && a.size == b.size && same(head, head + 1) && same(head + 1, head));
}

/// The axis whose name was most likely meant by `wanted`.
[[nodiscard]] constexpr std::size_t suggest_axis(const shape_ref& shape, text_ref wanted) noexcept {
  std::size_t best = not_found;
  int best_score = 0;
  for (std::size_t axis = 0; axis < shape.rank && wanted.size != 0; ++axis) {
    const text_ref name = shape.name(axis).text();
    if (name.size == 0) continue;
    std::size_t common = 0;
    while (common < name.size && common < wanted.size && (name.data[common] | 0x20) == (wanted.data[common] | 0x20)) {
      ++common;
    }
    const bool abbreviates = common == name.size || common == wanted.size;
    const int score = abbreviates && name.size == wanted.size ? 3
                      : is_near_miss(name, wanted)            ? 2
                      : abbreviates                           ? 1
                                                              : 0;
    if (score > best_score) {
      best = axis;
      best_score = score;
    }
  }
  return best;
}

struct absent_name {
  const shape_ref& shape;
  text_ref wanted;
  std::size_t fallback = not_found;  ///< The axis to suggest if no name looks alike.

  constexpr void describe(auto out) const noexcept {
    out << "no dimension " << quoted{wanted} << " in " << shape;
    const std::size_t alike = suggest_axis(shape, wanted);
    const std::size_t axis = alike != not_found ? alike : fallback;
    if (axis != not_found) out << "; did you mean " << shape.name(axis) << "?";
  }
};

struct absent_position {
  const shape_ref& shape;
  number position;

  constexpr void describe(auto out) const noexcept {
    out << "no axis " << position << " in " << shape << ", which has " << counted{shape.rank, "dimension"};
  }
};

/// A typed shape goes to a cold function by value, so that the hot path can keep it in registers.
template <class S>
using cold_argument = std::conditional_t<typed<S>, S, const S&>;

template <class S>
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE void raise_absent(cold_argument<S> shape, text_ref name) {
  raise_error(say<S>(error{errc::unknown_name}) << absent_name{access::ref(shape), name});
}

template <class S>
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE void raise_absent(cold_argument<S> shape, number position) {
  raise_error(say<S>(error{errc::bad_axis}) << absent_position{access::ref(shape), position});
}

/// The axis of a shape or layout that has this name; raises if none has.
template <class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t axis_of(const S& shape, text_ref name) {
  const std::size_t axis = access::ref(shape).find(to_name(name));
  if (axis == not_found) [[unlikely]]
    detail::raise_absent<S>(shape, name);
  return axis;
}

/// The axis at this position, counting from the end if it is negative; raises if there is none.
template <class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t axis_of(const S& shape, number position) {
  const std::size_t axis = shape_ref{.rank = shape.rank()}.axis_at(position.saturated());
  if (axis == not_found) [[unlikely]]
    detail::raise_absent<S>(shape, position);
  return axis;
}

template <class S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::size_t axis_of(const S& shape,
                                                                 const std::same_as<axis_ref> auto& axis) {
  return axis.is_name ? detail::axis_of(shape, axis.name) : detail::axis_of(shape, axis.position);
}

/// A name or a position.
template <class T>
concept axis_like = text_like<T> || integer_like<T>;
}  // namespace dimlit::detail
