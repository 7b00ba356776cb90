#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/checks.hpp>
#include <dimlit/mappings/modes.hpp>

// Modes as rules read and build them, with strides that are the same kind of number as extents.

namespace dimlit::detail {
template <class Number>
class mode_list {
 public:
  using item = basic_mode<Number>;

  Number origin = 0;       ///< For a view: how far its first element lies from its source's.
  bool is_packed = false;  ///< The result keeps the packed type.

  constexpr mode_list() noexcept {}  // NOLINT(modernize-use-equals-default): `{}` must not zero the storage

  constexpr mode_list(rule_context<Number>& context, const mapping_ref& from) noexcept {
    int node = from.first_stride_node;
    for (std::size_t i = 0; i != from.mode_count; ++i) {
      const mode& next = from.modes[i];
      const bool is_input = next.stride == dynamic && !from.is_packed;
      push(context.input(next.stride, is_input ? node++ : no_node), next.extent);
    }
    for (std::size_t left = from.rank; from.is_packed && left > 1; --left) {
      const std::size_t axis = left - 1;
      if (from.modes[axis - 1].stride != dynamic) continue;
      items_[axis - 1].stride =
          context.multiply_within(items_[axis].stride, context.at(from, axis).extent, context.largest());
    }
  }

  [[nodiscard]] constexpr const item* begin() const noexcept { return items_; }
  [[nodiscard]] constexpr const item* end() const noexcept { return items_ + count_; }

  [[nodiscard]] constexpr std::size_t rank() const noexcept { return rank_; }

  /// A dimension's last mode.
  [[nodiscard]] constexpr item& outer(std::size_t axis) noexcept { return items_[outer_[axis]]; }

  /// Whether a dimension has more than one mode.
  [[nodiscard]] constexpr bool is_nested(std::size_t axis) const noexcept {
    return outer_[axis] != (axis == 0 ? 0 : outer_[axis - 1] + 1);
  }

  /// Adds a mode. One with no extent ends its dimension.
  constexpr void push(const Number& stride, std::int64_t extent = 0) noexcept {
    items_[count_] = {rank_, unit_, extent, stride};
    unit_ = extent == 0 ? 1 : unit_ * extent;
    if (extent == 0) outer_[rank_++] = count_;
    ++count_;
  }

  /// Adds a dimension with the modes that one of `from` has.
  constexpr void push_axis(const mode_list& from, std::size_t axis) noexcept {
    for (std::size_t i = axis == 0 ? 0 : from.outer_[axis - 1] + 1; i <= from.outer_[axis]; ++i) {
      push(from.items_[i].stride, from.items_[i].extent);
    }
  }

  constexpr void push_all(const mode_list& from) noexcept {
    for (const item& next : from) push(next.stride, next.extent);
  }

  /// The stride of each dimension's last mode.
  constexpr void describe(auto out) const noexcept {
    out << "(";
    for (std::size_t axis = 0; axis != rank_; ++axis) out << (axis == 0 ? "" : ", ") << items_[outer_[axis]].stride;
    out << ")";
  }

 private:
  item items_[max_modes];
  std::size_t outer_[max_rank];
  std::size_t count_ = 0;
  std::size_t rank_ = 0;
  std::int64_t unit_ = 1;
};

template <class Number>
constexpr void refuse_nested(rule_context<Number>& context, const shape_ref& shape, mode_list<Number>& modes,
                             std::size_t axis) noexcept {
  context.fail(errc::needs_copy) << "axis " << axis << " of " << shape << " lies in blocks of "
                                 << modes.outer(axis).unit << ", so this would need a copy";
}

/// The stride of a dimension, which must have just one.
template <class Number>
constexpr Number single_stride(rule_context<Number>& context, const shape_ref& shape, mode_list<Number>& modes,
                               std::size_t axis) noexcept {
  if (modes.is_nested(axis)) refuse_nested(context, shape, modes, axis);
  return modes.outer(axis).stride;
}

/// The condition that a shape has no elements, going by the axes that are not `ignored`.
template <class Number>
constexpr Number is_empty(rule_context<Number>& context, const shape_ref& shape, axis_set ignored = {}) noexcept {
  Number empty = 0;
  for (std::size_t axis = 0; axis != shape.rank; ++axis) {
    if (shape.extents[axis] > 0 || ignored.contains(axis)) continue;
    empty = context.either(empty, context.is_equal(context.at(shape, axis).extent, 0));
  }
  return empty;
}

/// `value`, or 0 if the shape is empty, since nothing is wrong with strides that are never used. A call that works for
/// no other shape is a mistake, though, so a static `value` is excused only where the context accepts that.
template <class Number>
constexpr Number unless_empty(rule_context<Number>& context, const Number& empty, const Number& value) noexcept {
  return value.known() && !empty.known() && !context.accepts_only_empty ? value : context.select(empty, 0, value);
}

/// The largest value of a mode's digit.
template <class Number>
constexpr Number last_digit(rule_context<Number>& context, const shape_ref& shape,
                            const basic_mode<Number>& of) noexcept {
  if (of.extent != 0) return of.extent - 1;
  return context.divide_down(context.subtract(context.larger(context.at(shape, of.axis).extent, 1), 1), of.unit);
}
}  // namespace dimlit::detail
