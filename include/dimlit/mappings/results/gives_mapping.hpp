#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/basic_mapping.hpp>
#include <utility>

namespace dimlit {
template <std::size_t Modes>
class basic_dyn_mapping;
}

namespace dimlit::detail {
/// The ways in which a type spells modes. The last is in promises.hpp.
enum class modes_form : std::uint8_t { listed, packed, displaced, promising };

/// What a mapping's type says, with `?` for the numbers that are a program's outputs.
template <std::size_t Capacity>
struct mapping_description {
  mode modes[Capacity];
  std::size_t count;
  xor_swizzle swizzle;
  std::int64_t origin;
  std::int64_t moved;  ///< How far a view's handle moves.
  modes_form form;
  std::uint16_t origin_multiple;  ///< Only `with_promises` sets this and the next.
  std::uint16_t moved_multiple;
};

template <std::size_t Capacity, class Number>
struct sized_extra<mapping_description<Capacity>, Number> {
  using type = mapping_description<smaller(Capacity, Number::most_modes)>;
};

/// Whether a shape has every extent, or is typed or symbolic.
[[nodiscard]] constexpr bool require_extents(auto& context, const shape_ref& shape) noexcept {
  if (!context.is_result_typed() && !context.has_expressions && shape.unknowns_among(shape.rank) != 0) {
    context.fail(errc::unknown_extent) << "a mapping needs every extent, but " << shape << " has a ?";
  }
  return !context.failed();
}

/// The `dyn_mapping` that a rule has found.
template <class Made, std::size_t Capacity>
[[nodiscard]] constexpr Made make_dyn_mapping(const shape_ref& shape,
                                              const mapping_description<Capacity>& found) noexcept {
  return {valid_tag{}, {shape, found.modes, found.count, false, found.swizzle, found.origin}};
}

/// Makes outputs of what the type of a mapping with these extents cannot fix.
template <class Number, std::size_t Capacity, std::size_t Axes>
constexpr mapping_description<Capacity> describe_modes(const mode_list<Number, Capacity, Axes>& list,
                                                       const std::int64_t* extents) noexcept {
  rule_context<Number>& context = list.context;
  mapping_description<Capacity> found{};
  if (!context.is_result_typed() && list.count > max_mapping_modes) {
    context.fail(errc::limit_exceeded) << "the result has too many modes; the limit is " << max_mapping_modes;
  }
  if (context.failed()) return found;
  const std::int64_t largest = context.largest();
  for (std::size_t axis = 0; axis != list.rank && !list.is_packed; ++axis) {
    const mode_span<Number>& span = list.axes[axis];
    for (std::size_t place = span.first; place <= span.last; ++place) {
      const mode_of<Number>& next = list.modes[place];
      const bool is_last = place == span.last;
      std::int64_t extent = extents[axis];
      if (span.first != span.last) extent = is_last && !next.extent.known() ? dynamic : context.output(next.extent);
      // A stride that does not fit the index type has passed the checks only because it is never used.
      const bool fits = next.stride.value() <= largest && (next.stride.value() >= -largest || !next.stride.known());
      found.modes[found.count++] = {extent < 0 ? spelled_dynamic : extent, fits ? context.output(next.stride) : 0,
                                    static_cast<std::uint8_t>(axis), is_last, is_last && span.is_padded};
    }
  }
  found.swizzle = list.swizzle;
  found.origin = context.output(list.origin);
  if (found.swizzle.is_on() || found.origin != 0) found.form = modes_form::displaced;
  if (list.is_packed) found.form = modes_form::packed;
  return found;
}

/// How a type spells the modes that `Plan::value.extra` describes.
template <class Plan, modes_form Form = Plan::value.extra.form,
          class Places = std::make_index_sequence<Plan::value.extra.count>>
struct described_modes {
  using type = packed_modes;
};

template <class Plan, std::size_t... Place>
struct described_modes<Plan, modes_form::listed, std::index_sequence<Place...>> {
  static constexpr const mode* modes = Plan::value.extra.modes;
  using type = listed_modes<fixed_mode<modes[Place].extent, modes[Place].stride, modes[Place].axis,
                                       modes[Place].is_last, modes[Place].is_padded>...>;
};

template <class Plan, class Places>
struct described_modes<Plan, modes_form::displaced, Places> {
  static constexpr xor_swizzle swizzle = Plan::value.extra.swizzle;
  using type = swizzled_modes<swizzle.bits, swizzle.base, swizzle.shift, Plan::value.extra.origin,
                              typename described_modes<Plan, modes_form::listed>::type>;
};

/// The mapping of a rule that has appended its dimensions too.
template <class Plan>
using described_mapping =
    basic_mapping<typename described<Plan, typename Plan::index_type>::shape, typename described_modes<Plan>::type>;

/// The base of the rules that append a mapping's dimensions as well as pushing its modes.
template <std::size_t Capacity>
struct gives_dimensions_and_modes : gives_nothing {
  using extra = mapping_description<Capacity>;
  static constexpr bool keeps_elements = true;

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto&... /*arguments*/) noexcept {
    return detail::from_stored(static_cast<described_mapping<Plan>*>(nullptr), outputs);
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& shape, const auto& found, const auto&... /*arguments*/) noexcept {
    return make_dyn_mapping<Made>(shape, found);
  }
};

/// The base of a rule `apply(context, modes, shape, ...)`, which lays out a shape by pushing modes.
struct gives_mapping : gives_nothing {
  using extra = mapping_description<max_modes>;
  static constexpr bool checks_strides = true;

  template <class S, class... Rest>
  using untyped = type_if<typed<S>, packed_mapping<S>, basic_dyn_mapping<max_mapping_modes>>;

  template <class Rule, class Number>
  static constexpr extra_of<Rule, Number> evaluate(rule_context<Number>& context, const shape_ref& shape,
                                                   const auto&... rest) {
    mode_list<Number> modes{context};
    if (const std::size_t most = context.is_result_typed() ? Number::most_axes : default_capacity; shape.rank > most) {
      context.fail(errc::limit_exceeded) << too_many_dimensions{shape.rank, most};
    }
    if (require_extents(context, shape)) Rule::apply(context, modes, shape, rest...);
    return describe_modes(modes, shape.extents);
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto& shape,
                                                  const auto&... /*rest*/) noexcept {
    return make_mapping(shape, typename described_modes<Plan>::type{}, outputs);
  }

  template <class Made>
  static constexpr Made from_values(const shape_ref& /*none*/, const auto& found, const auto& shape,
                                    const auto&... /*rest*/) noexcept {
    return make_dyn_mapping<Made>(access::ref(shape), found);
  }
};

constexpr void refuse_wide_strides(auto& context, const shape_ref& shape) noexcept {
  context.fail(errc::overflow) << "the strides of " << shape << " overflow 64 bits";
}

constexpr void refuse_offsets(auto& context, const auto& shape, const auto& modes) noexcept {
  context.fail(errc::overflow) << "the offsets of " << shape << " with strides " << modes
                               << " do not fit the index type, which holds "
                               << (context.is_signed() ? "up to " : "0 to ") << context.largest();
}

/// A stride that the user gives. By default it is not INT64_MIN, which has no magnitude.
template <class Number>
constexpr Number given_stride(rule_context<Number>& context, const shape_ref& shape, const input_number& given,
                              std::int64_t least = -INT64_MAX) noexcept {
  Number stride = context.input(given.given.value, given.node);
  if (!given.given.too_large && context.at_least(stride, given.may_be_too_large ? 0 : least)) return stride;
  refuse_wide_strides(context, shape);
  return 0;
}

/// Whether the strides, and the distance between any two offsets or between one and 0, fit the index type.
template <class Number, std::size_t... Room>
constexpr bool offsets_fit(const mode_list<Number, Room...>& modes) noexcept {
  rule_context<Number>& context = modes.context;
  const auto fits = [&](const Number& value) {
    Number limit = context.largest();
    return context.at_least(limit, value);
  };
  const Number empty = modes.is_empty();
  Number span = 1;
  for (auto next : modes) {
    if (!context.is_signed() && !context.at_least(next.stride, 0)) return false;
    Number reach = context.magnitude(next.stride);
    const Number digit = last_digit(context, next);
    if (!fits(reach) ||
        !context.try_multiply(reach,
                              reach.known() ? unless_empty(context, empty, digit) : context.select(empty, 0, digit)) ||
        !context.try_add(span, reach)) {
      return false;
    }
  }
  if (!fits(span)) return false;
  if (modes.origin.is(0) || modes.swizzle.is_on()) return true;
  Number end = modes.origin;
  if (!context.is_signed() && !context.at_least(end, 0)) return false;
  Number depth = context.subtract(0, end);
  if (!context.try_add(end, reach_of(modes, empty, 1)) || !context.try_add(end, 1) ||
      !context.try_add(depth, reach_of(modes, empty, -1))) {
    return false;
  }
  span = context.larger(end, 0);
  return context.try_add(span, context.larger(depth, 0)) && fits(span);
}

constexpr void check_offsets(auto& context, const shape_ref& shape, const auto& modes) noexcept {
  if (!context.failed() && !offsets_fit(modes)) refuse_offsets(context, shape, modes);
}

/// Row-major strides, from `innermost` for the last axis. `step(axis, stride)` may enlarge an axis's stride, and
/// returns how many times it is taken.
template <class Number>
constexpr void lay_out(rule_context<Number>& context, const shape_ref& shape, converted<Number> innermost,
                       Number* strides, auto step) noexcept {
  Number stride = innermost;
  for (std::size_t left = shape.rank; left != 0; --left) {
    const std::size_t axis = left - 1;
    const Number count = step(axis, stride);
    strides[axis] = stride;
    if (axis != 0 && !context.try_multiply(stride, count)) refuse_wide_strides(context, shape);
  }
}
}  // namespace dimlit::detail
