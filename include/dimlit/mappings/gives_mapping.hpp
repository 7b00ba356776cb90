#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/basic_mapping.hpp>
#include <utility>

namespace dimlit::detail {
/// What a mapping's type says, with `dynamic` for each number that is a program's output.
struct mapping_description {
  mode modes[max_modes];
  std::size_t count;
  std::int64_t origin;
  bool is_packed;
};

template <class Plan, class Places = std::make_index_sequence<Plan::value.extra.count>>
struct described_modes;

template <class Plan, std::size_t... Place>
struct described_modes<Plan, std::index_sequence<Place...>> {
  using type = std::conditional_t<
      Plan::value.extra.is_packed, packed_modes,
      listed_modes<fixed_mode<Plan::value.extra.modes[Place].axis, Plan::value.extra.modes[Place].unit,
                              Plan::value.extra.modes[Place].extent, Plan::value.extra.modes[Place].stride>...>>;
};

/// Spells the type anew, for the reason that `shape_maker` does.
template <class S, class Modes>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr basic_mapping<S, Modes> make_mapping(
    const S& shape, Modes /*type*/, const std::int64_t* open_strides) noexcept {
  return {unchecked_tag{}, shape, open_strides};
}

/// The base of a rule `apply(context, modes, shape, ...)`, which lays out a shape by pushing modes.
struct gives_mapping : gives_nothing {
  using extra = mapping_description;
  static constexpr bool checks_strides = true;

  template <class S, class... Rest>
  using untyped = packed_mapping<S>;

  template <class Rule, class Number>
  static constexpr extra evaluate(rule_context<Number>& context, const auto&... arguments) {
    mode_list<Number> modes;
    Rule::apply(context, modes, arguments...);
    extra found{};
    found.is_packed = modes.is_packed;
    if (context.failed() || modes.is_packed) return found;
    for (const auto& next : modes) {
      // A stride that does not fit the index type has passed the checks only because it is never used.
      const bool fits = next.stride.least <= context.largest() && next.stride.most >= -context.largest();
      found.modes[found.count++] = {next.axis, next.unit, next.extent, context.output(fits ? next.stride : 0)};
    }
    found.origin = context.output(modes.origin);
    return found;
  }

  template <class Plan>
  DIMLIT_DETAIL_INLINE static constexpr auto make(const std::int64_t* outputs, const auto& shape,
                                                  const auto&... /*rest*/) noexcept {
    return make_mapping(shape, typename described_modes<Plan>::type{}, outputs);
  }
};

constexpr void refuse_wide_strides(auto& context, const shape_ref& shape) noexcept {
  context.fail(errc::overflow) << "the strides of " << shape << " overflow 64 bits";
}

template <class Number>
constexpr void refuse_offsets(rule_context<Number>& context, const shape_ref& shape,
                              const mode_list<Number>& modes) noexcept {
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

/// Checks that the strides, and the distance between any two offsets, fit the index type.
template <class Number>
constexpr void check_offsets(rule_context<Number>& context, const shape_ref& shape,
                             const mode_list<Number>& modes) noexcept {
  if (context.failed()) return;
  const auto fits = [&](const Number& value) {
    Number limit = context.largest();
    return context.at_least(limit, value);
  };
  const Number empty = is_empty(context, shape);
  Number span = 1;
  for (auto next : modes) {
    bool is_valid = context.is_signed() || context.at_least(next.stride, 0);
    Number reach = context.magnitude(next.stride);
    const Number digit = last_digit(context, shape, next);
    is_valid = is_valid && fits(reach) &&
               context.try_multiply(
                   reach, reach.known() ? unless_empty(context, empty, digit) : context.select(empty, 0, digit));
    if (!is_valid || !context.try_add(span, reach)) return refuse_offsets(context, shape, modes);
  }
  if (!fits(span)) refuse_offsets(context, shape, modes);
}

/// Row-major strides, from `innermost` for the last axis. `step(axis, stride)` may enlarge an axis's stride, and
/// returns how many times it is taken.
template <class Number>
constexpr void lay_out(rule_context<Number>& context, const shape_ref& shape, converted<Number> innermost,
                       Number (&strides)[max_rank], auto step) noexcept {
  Number stride = innermost;
  for (std::size_t left = shape.rank; left != 0; --left) {
    const std::size_t axis = left - 1;
    const Number count = step(axis, stride);
    strides[axis] = stride;
    if (axis != 0 && !context.try_multiply(stride, count)) refuse_wide_strides(context, shape);
  }
}
}  // namespace dimlit::detail
