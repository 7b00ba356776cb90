#pragma once

#include <cstddef>
#include <dimlit/rules/lists.hpp>
#include <dimlit/symbolic/calls/calls.hpp>

namespace dimlit {
namespace detail {
/// The base of a rule `apply(context, strides, shape, ...)`. The origin is an `expr`, so it always runs on expressions.
struct gives_symbolic_mapping : gives_dimensions_and_modes<max_modes> {
  static constexpr bool runs_on_expressions = true;

  template <class Rule, class Number>
  static constexpr extra_of<Rule, Number> evaluate(rule_context<Number>& context, const shape_ref& shape,
                                                   const input_number& origin, const auto&... rest) {
    mode_list<Number> out{context};
    context.append(shape, 0, shape.rank);
    Number strides[Number::most_axes];
    if (!context.failed()) Rule::apply(context, strides, shape, rest...);
    for (std::size_t axis = 0; axis != shape.rank && !context.failed(); ++axis) out.push_plain(1, strides[axis]);
    out.origin = context.extent(origin);
    return describe_modes(out, shape.extents);
  }
};

struct symbolic_packed_rule : gives_symbolic_mapping {
  static constexpr const char* name = "symbolic_packed";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, Number* strides, const shape_ref& shape) noexcept {
    lay_out(context, shape, 1, strides,
            [&](std::size_t axis, Number& /*stride*/) { return context.result_extent(axis); });
  }
};

struct symbolic_strided_rule : gives_symbolic_mapping {
  static constexpr const char* name = "symbolic_strided";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, Number* strides, const shape_ref& shape,
                              const input_range auto& given) noexcept {
    if (std::size(given) != shape.rank) {
      context.fail(errc::rank_mismatch) << shape << " has " << counted{shape.rank, "dimension"} << " but got "
                                        << counted{std::size(given), "stride"};
    }
    for (std::size_t axis = 0; axis != shape.rank && !context.failed(); ++axis) {
      strides[axis] = context.extent(input_number{std::data(given)[axis]});
    }
  }
};
}  // namespace detail

/// Row-major with no gaps, as expressions.
template <detail::any_operand S>
[[nodiscard]] constexpr auto symbolic_packed(const S& s) {
  return detail::run<detail::symbolic_packed_rule>({}, s, expr{});
}

/// `symbolic_packed`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_symbolic_packed(const S& s) {
  return detail::try_run<detail::symbolic_packed_rule>(s, expr{});
}

/// Any expressions as the strides and the origin, in elements.
template <detail::any_operand S, detail::extent_range Strides = std::initializer_list<expr>>
[[nodiscard]] constexpr auto symbolic_strided(const S& s, const Strides& strides, const expr& origin = {}) {
  return detail::run<detail::symbolic_strided_rule>({}, s, origin, strides);
}

/// `symbolic_strided`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_range Strides = std::initializer_list<expr>>
constexpr auto try_symbolic_strided(const S& s, const Strides& strides, const expr& origin = {}) {
  return detail::try_run<detail::symbolic_strided_rule>(s, origin, strides);
}
}  // namespace dimlit
