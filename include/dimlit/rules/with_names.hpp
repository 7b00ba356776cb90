#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/axis_order.hpp>

namespace dimlit {
namespace detail {
struct with_names_rule : gives_no_larger_shape {
  static constexpr const char* name = "with_names";
  using on_mappings = struct with_names_mapping_rule;
  static constexpr kinds then_takes = kind::layout;

  static constexpr void apply(auto& context, const shape_ref& shape, const auto& names) noexcept {
    std::size_t count = 0;
    context.for_each_name(names, [&](const name_ref& given) {
      if (count < shape.rank) carry_as(context, shape, count, given);
      ++count;
    });
    if (count != shape.rank) {
      context.fail(errc::rank_mismatch) << "got " << counted{count, "name"} << " for the "
                                        << counted{shape.rank, "dimension"} << " of " << shape;
    }
  }
};
}  // namespace detail

/// New names for all the dimensions, by position; `_` is none.
template <detail::literal Names, detail::forwarded_operand S>
[[nodiscard]] constexpr auto with_names(S&& s) {
  return detail::reordering<detail::with_names_rule, detail::operand_type<S>, detail::constant<Names>>::run(
      {}, detail::operand(static_cast<S&&>(s)), {});
}

/// `with_names`, returning its error in place of raising it.
template <detail::literal Names, detail::forwarded_operand S>
constexpr auto try_with_names(S&& s) {
  return detail::reordering<detail::with_names_rule, detail::operand_type<S>, detail::constant<Names>>::try_run(
      detail::operand(static_cast<S&&>(s)), {});
}

/// New names for all the dimensions, from a layout or from text that is chosen at run time.
template <detail::any_operand S, detail::names_operand Names>
[[nodiscard]] constexpr auto with_names(S&& s, const Names& names) {
  return detail::reordering<detail::with_names_rule, detail::operand_type<S>, detail::names_argument<Names>>::run(
      {}, detail::operand(static_cast<S&&>(s)), names);
}

/// `with_names`, returning its error in place of raising it.
template <detail::any_operand S, detail::names_operand Names>
constexpr auto try_with_names(S&& s, const Names& names) {
  return detail::reordering<detail::with_names_rule, detail::operand_type<S>, detail::names_argument<Names>>::try_run(
      detail::operand(static_cast<S&&>(s)), names);
}

DIMLIT_DETAIL_BY_VALUE(with_names, (detail::literal Text, ), (Text))
}  // namespace dimlit
