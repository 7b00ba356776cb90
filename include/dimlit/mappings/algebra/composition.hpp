#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/algebra/flatten.hpp>

// The core of `compose`, the divides and the products: the modes of `a` after `b`.
//
// Write an index of `a` in the mixed radix of its coalesced modes. As long as adding `b`'s strides carries no digit
// over, `a` is linear, and each mode of `b` maps to one mode. A mode that would carry is cut in two where it first
// does. CuTe cuts the same way, but looks at each mode alone; here the digits of all modes are added up.
namespace dimlit::detail {
/// Up to this many elements, a composition that carries is tried offset by offset, since carries can cancel.
inline constexpr std::int64_t max_enumerated = 1024;

template <class Number>
class composition {
 public:
  /// `empty` is the condition that the whole result has no elements, when no stride need fit.
  constexpr composition(const list_part<Number>& a, const Number& empty) noexcept
      : context_(a.list.context), a_(a), radix_(context_), empty_(empty) {
    is_regular_ = push_coalesced(radix_, a.list, a.first, a.end) == a.end;
  }

  /// Adds a dimension to `out` for each of `b`'s, whose offsets must be indices of `a` if `is_in_range`. Messages call
  /// it `given`.
  constexpr void push(short_list<Number>& out, const short_list<Number>& b, bool is_in_range,
                      const list_part<Number>& given) noexcept {
    if (context_.failed()) return;
    const std::size_t count = out.count;
    const std::size_t rank = out.rank;
    bool is_linear = is_in_range && is_regular_ && b.is_linear();
    for (std::size_t axis = 0; axis != b.rank && (is_linear || empty_.is(1)); ++axis) {
      is_linear = push_linear(out, b, axis);
    }
    if (is_linear || empty_.is(1) || context_.failed()) return;
    out.count = count;
    out.rank = rank;
    out.start_dimension();
    if (!require_known(a_.list) || !require_known(given.list) || !require_known(b) || push_fitted(out, b, given))
      return;
    const auto sentence = context_.fail(errc::not_divisible);
    if (carried_ == not_found) {
      sentence << "no modes were found for the offsets of " << a_ << " at those of " << given;
    } else {
      sentence << "the mode " << carrying_ << " of " << given << " does not fit evenly into the mode "
               << radix_.modes[carried_] << " of " << a_;
    }
  }

  constexpr void refuse_range(const list_part<Number>& given, const Number& index) const noexcept {
    context_.fail(errc::out_of_bounds) << given << " reaches the index " << index << " of " << a_ << ", which has "
                                       << size_of_axes(a_.list, a_.first, a_.end) << " elements";
  }

 private:
  /// False if a digit carries, or a `?` hides whether it does.
  constexpr bool push_linear(short_list<Number>& out, const short_list<Number>& b, std::size_t axis) noexcept {
    const mode_span<Number>& span = b.axes[axis];
    bool is_padded = span.is_padded;
    for (std::size_t place = span.first; place <= span.last; ++place) {
      mode_of<Number> rest = carrying_ = b.modes[place];
      if (rest.extent.is(1) || empty_.is(1)) rest.stride = 0;
      for (std::int64_t room = 0; (room = room_before_carry(rest.stride)) != INT64_MAX;) {
        if (room == 0 || !rest.extent.known()) return false;
        if (rest.extent.value() <= room) break;
        // Only the last mode of a dimension may be left partly filled.
        if (rest.extent.value() % room != 0 && place != span.last) return false;
        is_padded = is_padded || rest.extent.value() % room != 0;
        if (!push_mode(out, room, rest.stride)) return false;
        rest = {divide_up(rest.extent.value(), room), rest.stride.value() * room};
      }
      if (!push_mode(out, rest.extent, rest.stride)) return false;
    }
    if (is_padded) out.resize(span.size);
    out.current.size = span.size;
    out.close();
    return true;
  }

  /// How many such steps, by themselves, carry no digit. It is 0 if that is not known.
  constexpr std::int64_t room_before_carry(const Number& step) noexcept {
    if (radix_.count > 1 && !step.known()) return 0;
    std::int64_t room = INT64_MAX;
    std::int64_t rest = step.value();
    for (const mode_of<Number>* next = radix_.modes; rest != 0 && next + 1 != radix_.modes + radix_.count; ++next) {
      if (!next->extent.known()) return 0;
      const std::int64_t digit = rest % next->extent.value();
      rest /= next->extent.value();
      if (digit == 0 || (next->extent.value() - 1) / digit >= room) continue;
      room = (next->extent.value() - 1) / digit + 1;
      carried_ = static_cast<std::size_t>(next - radix_.modes);
    }
    return room;
  }

  /// False if a digit carries when this mode's are added to those of the earlier ones.
  constexpr bool push_mode(short_list<Number>& out, const Number& extent, const Number& step) noexcept {
    const std::int64_t largest = context_.largest();
    const Number is_used =
        extent.value() > 1 && empty_.is(0) ? 1 : context_.both(context_.is_less(1, extent), context_.negation(empty_));
    Number stride = 0;
    Number rest = step;
    std::size_t place = 0;
    for (; !rest.is(0) && place + 1 != radix_.count; ++place) {
      const mode_of<Number>& next = radix_.modes[place];
      const std::int64_t digit = rest.value() % next.extent.value();
      rest = rest.value() / next.extent.value();
      if (digit == 0) continue;
      if ((extent.value() - 1) * digit >= next.extent.value() - reached_[place]) {
        carried_ = place;
        return false;
      }
      reached_[place] += (extent.value() - 1) * digit;
      stride = context_.add_within(stride, part_of(next.stride, digit, is_used, stride.is(0) && rest.is(0)), largest);
    }
    if (!rest.is(0)) {
      stride = context_.add_within(stride, part_of(radix_.modes[place].stride, rest, is_used, stride.is(0)), largest);
    }
    out.push(extent, stride);
    return true;
  }

  /// What one digit adds to a stride. In a sum it must be 0 if it is not used, or the sum could overflow.
  constexpr Number part_of(const Number& stride, const Number& digit, const Number& is_used, bool is_all) noexcept {
    if (is_all) return scaled_stride(context_, stride, digit, is_used);
    return context_.multiply_within(stride, context_.select(is_used, digit, 0), context_.largest());
  }

  /// Reads modes off the offsets along each dimension, and then checks every offset.
  constexpr bool push_fitted(short_list<Number>& out, const short_list<Number>& b,
                             const list_part<Number>& given) noexcept {
    const std::int64_t size = size_of_axes(b, 0, b.rank).value();
    const std::int64_t limit = size_of_axes(a_.list, a_.first, a_.end).value();
    if (size > max_enumerated) return false;
    const auto whole_offset = [&](std::int64_t index) {
      const std::int64_t inner = known_flat(b, index);
      if (inner >= 0 && inner < limit) return known_offset(a_.list, a_.first, a_.end, inner);
      refuse_range(given, inner);
      return std::int64_t{0};
    };
    const std::int64_t origin = size == 0 ? 0 : whole_offset(0);
    const auto offset = [&](std::int64_t index) { return whole_offset(index) - origin; };
    short_list<Number> fitted{context_};
    std::int64_t weight = 1;
    for (std::size_t axis = 0; axis != b.rank; weight *= b.axes[axis++].size.value()) {
      const std::int64_t end = b.axes[axis].size.value() * weight;
      for (std::int64_t unit = weight; unit < end;) {
        const std::int64_t stride = offset(unit);
        std::int64_t next = 2 * unit;
        while (next < end && offset(next) - offset(next - unit) == stride) next += unit;
        fitted.push(next / unit, stride);
        unit = next;
      }
      fitted.resize(b.axes[axis].size);
      fitted.close();
    }
    if (!offsets_fit(fitted)) return false;
    for (std::int64_t index = 0; index != size; ++index) {
      if (offset(index) != known_offset(fitted, 0, fitted.rank, index)) return false;
    }
    out.push_all(fitted);
    out.origin = context_.add_within(out.origin, origin, context_.largest());
    return true;
  }

  rule_context<Number>& context_;
  list_part<Number> a_;
  short_list<Number> radix_;
  Number empty_;
  bool is_regular_;                            ///< No padded dimension comes before another.
  std::int64_t reached_[max_mapping_modes]{};  ///< The largest value of each digit so far.
  mode_of<Number> carrying_{0, 0};
  std::size_t carried_ = not_found;
};
}  // namespace dimlit::detail
