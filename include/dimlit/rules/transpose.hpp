#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/axis_order.hpp>

namespace dimlit {
namespace detail {
struct reversed_order {};

constexpr void for_each_transposed(auto& /*context*/, const shape_ref& shape, const reversed_order& /*order*/,
                                   auto visit) noexcept {
  for (std::size_t left = shape.rank; left != 0; --left) visit(left - 1);
}

DIMLIT_DETAIL_INLINE constexpr void for_each_transposed(auto& context, const shape_ref& shape, const auto& order,
                                                        auto visit) noexcept {
  if (std::size(order) != shape.rank) {
    context.fail(errc::rank_mismatch) << "the order has length " << std::size(order) << " but " << shape << " has "
                                      << counted{shape.rank, "dimension"};
    return;
  }
  axis_set taken;
  for (const auto& given : order) {
    const std::size_t axis = take_axis(context, shape, given, taken);
    if (axis == not_found) return;
    visit(axis);
  }
}

struct transpose_rule : gives_no_larger_shape {
  static constexpr const char* name = "transpose";
  using on_mappings = struct transpose_mapping_rule;

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& context, const shape_ref& shape, const auto& order) noexcept {
    for_each_transposed(context, shape, order,
                        [&](std::size_t axis) DIMLIT_DETAIL_INLINE_LAMBDA { context.carry(shape, axis); });
  }
};

template <std::int64_t... Order>
inline constexpr std::array<std::int64_t, sizeof...(Order)> order_or_reverse{Order...};

template <>
inline constexpr reversed_order order_or_reverse<>{};
}  // namespace detail

/// The dimensions in the order of their positions; reversed if none is given.
template <std::int64_t... Order, detail::forwarded_operand S>
[[nodiscard]] constexpr auto transpose(S&& s) {
  using order = detail::constant<detail::order_or_reverse<Order...>>;
  using call = detail::reordering<detail::transpose_rule, detail::operand_type<S>, order>;
  return call::run({}, detail::operand(static_cast<S&&>(s)), {});
}

/// `transpose`, returning its error in place of raising it.
template <std::int64_t... Order, detail::forwarded_operand S>
constexpr auto try_transpose(S&& s) {
  return detail::reordering<
      detail::transpose_rule, detail::operand_type<S>,
      detail::constant<detail::order_or_reverse<Order...>>>::try_run(detail::operand(static_cast<S&&>(s)), {});
}

/// The dimensions in an order that is chosen at run time.
template <detail::any_operand S, detail::axis_range Axes = detail::axis_list>
[[nodiscard]] constexpr auto transpose(S&& s, const Axes& order) {
  return detail::reordering<detail::transpose_rule, detail::operand_type<S>, Axes>::run(
      {}, detail::operand(static_cast<S&&>(s)), order);
}

/// `transpose`, returning its error in place of raising it.
template <detail::any_operand S, detail::axis_range Axes = detail::axis_list>
constexpr auto try_transpose(S&& s, const Axes& order) {
  return detail::reordering<detail::transpose_rule, detail::operand_type<S>, Axes>::try_run(
      detail::operand(static_cast<S&&>(s)), order);
}

DIMLIT_DETAIL_BY_VALUE(transpose, (std::int64_t... Order, ), (Order...))
}  // namespace dimlit
