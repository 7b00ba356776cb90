#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/results/gives_any_mapping.hpp>
#include <dimlit/support/arithmetic.hpp>

// The algebra sees several dimensions as one, through the flat index.
namespace dimlit::detail {
/// Adds one dimension that has the flat offsets of `from`'s dimensions `first` up to `end`, in as few modes as the
/// known numbers allow. It stops after one that stays padded, since no modes can follow that, and returns where it
/// stopped.
template <class Number>
constexpr std::size_t push_coalesced(short_list<Number>& out, const short_list<Number>& from, std::size_t first,
                                     std::size_t end) noexcept {
  rule_context<Number>& context = out.context;
  for (std::size_t axis = first; axis != end; ++axis) {
    if (from.axes[axis].size.value() != 0 || !from.axes[axis].size.known()) continue;
    out.push_plain(0, 0);
    return end;
  }
  for (; first != end && (!out.current.is_padded || from.axes[first].size.is(1)); ++first) {
    const mode_span<Number>& axis = from.axes[first];
    if (axis.size.is(1)) continue;
    const Number before = out.current.size;
    for (std::size_t place = axis.first; place <= axis.last; ++place) {
      const mode_of<Number>& next = from.modes[place];
      if (next.extent.is(1)) continue;
      if (out.count != out.current.first) {
        mode_of<Number>& last = out.modes[out.current.last];
        if (last.extent.known() && last.stride.known() &&
            next.stride.is(saturating_multiply(last.extent.value(), last.stride.value()))) {
          last.extent = context.saturating_multiply(last.extent, next.extent);
          continue;
        }
      }
      out.push(next.extent, next.stride);
    }
    out.current.size = before.is(1) ? axis.size : context.multiply_within(before, axis.size, INT64_MAX);
    if (!axis.is_padded) continue;
    if (out.current.size.known()) out.drop_unused(out.current.size.value());
    out.resize(out.current.size);
  }
  out.close();
  return first;
}

template <class Number>
constexpr void refuse_padded(const short_list<Number>& list) noexcept {
  if (require_known(list)) {
    list.context.fail(errc::not_divisible) << shown(list) << " has a dimension that does not fill its last block";
  }
}

/// The same, for dimensions that must come out with no padding. False after a failure.
template <class Number>
[[nodiscard]] constexpr bool push_unpadded(short_list<Number>& out, const short_list<Number>& from, std::size_t first,
                                           std::size_t end) noexcept {
  push_coalesced(out, from, first, end);
  if (!out.context.failed() && out.axes[out.rank - 1].is_padded) refuse_padded(from);
  return !out.context.failed();
}

/// Adds a dimension for each mode of one of `from`'s, as CuTe does. One that is padded stays whole.
template <class Number>
constexpr void push_each_mode(short_list<Number>& out, const short_list<Number>& from, std::size_t axis) noexcept {
  const mode_span<Number>& span = from.axes[axis];
  if (span.is_padded) return out.push_axis(from, axis);
  for (std::size_t place = span.first; place <= span.last; ++place) {
    out.push_plain(from.modes[place].extent, from.modes[place].stride);
  }
}

/// The offset of a flat index of some dimensions whose numbers are all known, before any swizzle.
template <class Number>
[[nodiscard]] constexpr std::int64_t known_offset(const short_list<Number>& list, std::size_t first, std::size_t end,
                                                  std::int64_t index) noexcept {
  std::int64_t total = 0;
  for (const mode_span<Number>* axis = list.axes + first; index != 0 && axis != list.axes + end; ++axis) {
    std::int64_t rest = index % axis->size.value();
    index /= axis->size.value();
    for (const mode_of<Number>* next = list.modes + axis->first; rest != 0; rest /= next++->extent.value()) {
      total += rest % next->extent.value() * next->stride.value();
    }
  }
  return total;
}

/// What `flat` gives.
template <class Number>
[[nodiscard]] constexpr std::int64_t known_flat(const short_list<Number>& list, std::int64_t index) noexcept {
  return list.swizzle(list.origin.value() + known_offset(list, 0, list.rank, index));
}

template <class Number>
[[nodiscard]] constexpr Number size_of_axes(const short_list<Number>& list, std::size_t first,
                                            std::size_t end) noexcept {
  Number size = 1;
  for (; first != end; ++first) size = list.context.saturating_multiply(size, list.axes[first].size);
  return size;
}
}  // namespace dimlit::detail
