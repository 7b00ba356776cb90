#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/checks.hpp>
#include <dimlit/mappings/modes/modes.hpp>

// Modes as rules read and build them, with extents and strides that are a rule's kind of number.

namespace dimlit::detail {
template <class Number>
struct mode_of {
  Number extent;
  Number stride;

  constexpr void print(auto out) const noexcept { out << extent << ":" << stride; }
};

/// A dimension, as the places of its modes.
template <class Number>
struct mode_span {
  Number size;
  std::uint8_t first;
  std::uint8_t last;
  bool is_padded;  ///< The size may be less than the modes' product.
};

/// To add a dimension, `push` its modes and then `close` it. A list that runs out of room fails its context.
/// Most of it is left uninitialised, so a constant expression cannot copy it.
template <class Number, std::size_t Capacity = Number::most_modes, std::size_t Axes = Number::most_axes>
struct mode_list {
  rule_context<Number>& context;
  mode_of<Number> modes[Capacity];
  mode_span<Number> axes[Axes];
  std::size_t count = 0;
  std::size_t rank = 0;
  mode_span<Number> current{1, 0, 0, false};  ///< The dimension that is being built.

  const shape_ref* names = nullptr;  ///< Of the mapping that it was read from.
  Number origin = 0;                 ///< What is added to the modes' offset, before any swizzle.
  xor_swizzle swizzle{};
  bool is_packed = false;  ///< The result keeps the packed type.

  constexpr explicit mode_list(rule_context<Number>& within) noexcept : context(within) {}

  constexpr mode_list(rule_context<Number>& within, const mode_of<Number>& only) noexcept : context(within) {
    push_plain(only.extent, only.stride);
  }

  constexpr mode_list(rule_context<Number>& within, const mapping_ref& from) noexcept
      : context(within), names(&from), origin(from.origin), swizzle(from.swizzle) {
    if (from.is_foreign) {
      context.fail(errc::needs_copy) << "the mapping of " << *names << " is of your own type, and has no strides";
    }
    if (from.mode_count > Capacity || from.rank > Axes) {
      refuse_size();
      return;
    }
    int node = from.first_stored_node;
    for (; count != from.mode_count; ++count) {
      const mode& next = from.modes[count];
      modes[count] = {next.extent, next.stride};
      if (next.extent < 0 && !next.is_last) modes[count].extent = take_stored(node);
      if (next.stride == dynamic && !from.is_packed) modes[count].stride = take_stored(node);
      if (!next.is_last) continue;
      axes[rank] = {from.extents[rank], current.first, place_of(count), next.is_padded};
      if (from.extents[rank] < 0) axes[rank].size = context.unknown_extent(from, rank);
      if (next.extent < 0) modes[count].extent = context.divide_up(axes[rank].size, block(axes[rank]));
      current.first = place_of(count + 1);
      ++rank;
    }
    if (from.origin == dynamic) origin = context.input(0, node);
    for (std::size_t left = rank; from.is_packed && left > 1; --left) {
      if (from.modes[left - 2].stride != dynamic) continue;
      modes[left - 2].stride =
          context.multiply_within(modes[left - 1].stride, modes[left - 1].extent, context.largest());
    }
  }

  [[nodiscard]] constexpr const mode_of<Number>* begin() const noexcept { return modes; }
  [[nodiscard]] constexpr const mode_of<Number>* end() const noexcept { return modes + count; }

  /// Whether the offsets are just the modes' sum, with no swizzle and no origin.
  [[nodiscard]] constexpr bool is_linear() const noexcept { return !swizzle.is_on() && origin.is(0); }

  /// A dimension's last mode.
  [[nodiscard]] constexpr const mode_of<Number>& outer(std::size_t axis) const noexcept {
    return modes[axes[axis].last];
  }

  /// Whether a dimension has more than one mode.
  [[nodiscard]] constexpr bool is_nested(std::size_t axis) const noexcept {
    return axes[axis].first != axes[axis].last;
  }

  /// The product of the extents before a dimension's last, and at least 1.
  [[nodiscard]] constexpr Number block(const mode_span<Number>& of) const noexcept {
    Number product = 1;
    for (std::size_t place = of.first; place < of.last; ++place) {
      product = context.saturating_multiply(product, modes[place].extent);
    }
    return context.larger(product, 1);
  }

  /// The condition that there are no elements.
  [[nodiscard]] constexpr Number is_empty() const noexcept {
    Number empty = 0;
    for (std::size_t axis = 0; axis != rank; ++axis) {
      if (!axes[axis].size.is_positive()) empty = context.either(empty, context.is_surely_equal(axes[axis].size, 0));
    }
    return empty;
  }

  constexpr void push(const Number& extent, const Number& stride) noexcept {
    if (count == Capacity) return refuse_size();
    current.size = count == current.first ? extent : context.saturating_multiply(current.size, extent);
    modes[current.last = place_of(count++)] = {extent, stride};
  }

  /// Gives the current dimension another size, by setting the extent of its last mode.
  constexpr void resize(const Number& size) noexcept {
    if (count == current.first) return;
    const Number unit = block(current);
    modes[current.last].extent = context.divide_up(size, unit);
    current.size = size;
    current.is_padded = !unit.is(1) && (!size.known() || !unit.known() || size.value() % unit.value() != 0);
  }

  /// Drops those of the current dimension's modes that no index below `size` uses.
  constexpr void drop_unused(std::int64_t size) noexcept {
    for (std::size_t place = current.first; place + 1 < count && modes[place].extent.is_positive(); ++place) {
      if (size <= modes[place].extent.value()) count = (current.last = place_of(place)) + 1U;
      size = divide_up(size, modes[place].extent.value());
    }
  }

  /// Joins those of the current dimension's modes that are known to continue one another. It must not be padded.
  constexpr void coalesce() noexcept {
    if (count == current.first) return;
    std::size_t kept = current.first;
    for (std::size_t place = kept + 1; place != count; ++place) {
      const mode_of<Number> next = modes[place];
      mode_of<Number>& before = modes[kept];
      if (before.extent.is(1)) {
        before = next;
      } else if (next.extent.is(1) ||
                 (before.extent.known() && before.stride.known() &&
                  next.stride.is(saturating_multiply(before.extent.value(), before.stride.value())))) {
        before.extent = context.saturating_multiply(before.extent, next.extent);
      } else {
        modes[++kept] = next;
      }
    }
    count = (current.last = place_of(kept)) + 1U;
  }

  constexpr void close() noexcept {
    if (count == current.first) push(1, 0);
    if (rank == Axes || count == current.first) return refuse_size();
    axes[rank++] = current;
    start_dimension();
  }

  /// Starts the current dimension afresh, after the modes that there are.
  constexpr void start_dimension() noexcept { current = {1, place_of(count), place_of(count), false}; }

  constexpr void clear() noexcept {
    count = rank = 0;
    start_dimension();
  }

  /// Adds a dimension that has one mode.
  constexpr void push_plain(const Number& extent, const Number& stride) noexcept {
    push(extent, stride);
    close();
  }

  /// Adds the modes of one of `from`'s dimensions to the current one, which must not be padded.
  template <std::size_t... Room>
  constexpr void extend(const mode_list<Number, Room...>& from, std::size_t axis) noexcept {
    const mode_span<Number>& source = from.axes[axis];
    if (count + source.last - source.first >= Capacity) return refuse_size();
    current.size = count == current.first ? source.size : context.saturating_multiply(current.size, source.size);
    current.is_padded = source.is_padded && !current.size.is(0);
    for (std::size_t place = source.first; place <= source.last; ++place)
      modes[current.last = place_of(count++)] = from.modes[place];
  }

  /// Adds a dimension with the modes that one of `from` has.
  template <std::size_t... Room>
  constexpr void push_axis(const mode_list<Number, Room...>& from, std::size_t axis) noexcept {
    extend(from, axis);
    close();
  }

  constexpr void push_all(const mode_list& from) noexcept {
    for (std::size_t axis = 0; axis != from.rank; ++axis) push_axis(from, axis);
  }

  /// The strides.
  constexpr void print(auto out) const noexcept {
    out << "(";
    for (std::size_t axis = 0; axis != rank; ++axis) {
      out << (axis == 0 ? "" : ", ") << (is_nested(axis) ? "(" : "");
      for (std::size_t place = axes[axis].first; place != axes[axis].last; ++place) out << modes[place].stride << ", ";
      out << outer(axis).stride << (is_nested(axis) ? ")" : "");
    }
    out << ")";
  }

 private:
  static constexpr std::uint8_t place_of(std::size_t place) noexcept { return static_cast<std::uint8_t>(place); }

  /// The next of the numbers that a mapping stores.
  constexpr Number take_stored(int& node) noexcept {
    const Number stored = context.input(0, node);
    if constexpr (Number::arithmetic::has_expressions) {
      node = context.node_after(node);
    } else {
      ++node;
    }
    return stored;
  }

  constexpr void refuse_size() noexcept {
    context.fail(errc::limit_exceeded) << "a mapping has too many modes; the limit is " << Capacity;
  }
};

template <class Number>
constexpr void refuse_nested(const mode_list<Number>& modes, std::size_t axis) noexcept {
  modes.context.fail(errc::needs_copy) << "axis " << axis << " of " << *modes.names << " lies in blocks of "
                                       << modes.block(modes.axes[axis]) << ", so this would need a copy";
}

/// Checks that one stride for each dimension says where every element lies.
template <class Number>
constexpr void require_strides(const mode_list<Number>& modes) noexcept {
  if (modes.swizzle.is_on()) {
    modes.context.fail(errc::needs_copy) << *modes.names << " is swizzled, so this would need a copy";
  }
  for (std::size_t axis = 0; axis != modes.rank; ++axis) {
    if (modes.is_nested(axis)) refuse_nested(modes, axis);
  }
}

/// The condition that a shape has no elements, going by the axes that are not `ignored`.
template <class Number>
constexpr Number is_empty(rule_context<Number>& context, const shape_ref& shape, axis_set ignored = {}) noexcept {
  Number empty = 0;
  for (std::size_t axis = 0; axis != shape.rank; ++axis) {
    if (shape.extents[axis] > 0 || ignored.contains(axis)) continue;
    empty = context.either(empty, context.is_surely_equal(context.at(shape, axis).extent, 0));
  }
  return empty;
}

/// `value`, or 0 if the shape is empty, since nothing is wrong with strides that are never used. A call that works for
/// no other shape is a mistake, though, so a static `value` is excused only where the context accepts that.
template <class Number>
constexpr Number unless_empty(rule_context<Number>& context, const Number& empty, const Number& value) noexcept {
  return value.known() && !empty.known() && !context.accepts_only_empty ? value : context.select(empty, 0, value);
}

/// The largest value of a mode's digit. As an expression, it is right only if the mode is not empty.
template <class Number>
constexpr Number last_digit(rule_context<Number>& context, const mode_of<Number>& of) noexcept {
  return context.subtract(context.has_expressions ? of.extent : context.larger(of.extent, 1), 1);
}

/// A multiple of a stride. It is sure to fit only if it is used, and is otherwise left as it is.
template <class Number>
constexpr Number scaled_stride(rule_context<Number>& context, const Number& stride, converted<Number> factor,
                               converted<Number> is_used) noexcept {
  if (stride.known() && factor.known()) {
    const std::int64_t whole = saturating_multiply(stride.value(), factor.value());
    if (larger(whole, -whole) < context.largest()) return whole;
  }
  if (context.is_tracing() && factor.known() && factor.value() > 1 && !is_used.known()) {
    // Were the result a product, nvcc would factor the stride out of each offset, and multiply inside a kernel's loop.
    const Number more =
        context.multiply_within(context.select(is_used, stride, 0), factor.value() - 1, context.largest());
    return context.add_within(stride, more, context.largest());
  }
  return context.multiply_within(stride, context.select(is_used, factor, 1), context.largest());
}
}  // namespace dimlit::detail
