#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/rules/listed_names.hpp>
#include <dimlit/shapes/axis_order.hpp>

namespace dimlit {
namespace detail {
struct unlisted_dimension {
  const shape_ref& shape;
  axis_set listed;

  constexpr void print(auto out) const noexcept {
    std::size_t axis = 0;
    while (listed.contains(axis)) ++axis;
    if (shape.name(axis)) {
      out << "the order leaves out " << shape.name(axis) << " of " << shape;
    } else {
      out << "axis " << axis << " of " << shape << " has no name to be ordered by";
    }
  }
};

/// Calls `visit`, which appends one dimension, with the axis of each name of a list that must name them all.
DIMLIT_DETAIL_INLINE constexpr void for_each_permuted(auto& context, const shape_ref& shape, const auto& names,
                                                      auto visit) noexcept {
  const axis_set listed = for_each_listed(context, shape, names, true, visit);
  if (context.result().rank != shape.rank) context.fail(errc::missing_name) << unlisted_dimension{shape, listed};
}

struct permute_rule : gives_no_larger_shape {
  static constexpr const char* name = "permute";
  using on_mappings = struct permute_mapping_rule;
  static constexpr kinds then_takes = kind::layout;

  DIMLIT_DETAIL_INLINE static constexpr void apply(auto& context, const shape_ref& shape, const auto& names) noexcept {
    for_each_permuted(context, shape, names,
                      [&](std::size_t axis) DIMLIT_DETAIL_INLINE_LAMBDA { context.carry(shape, axis); });
  }
};
}  // namespace detail

/// The same dimensions in the order named.
template <detail::literal Names, any_shape S>
[[nodiscard]] constexpr auto permute(DIMLIT_DETAIL_IN(S) s) {
  return detail::reordering<detail::permute_rule, S, detail::constant<Names>>::run({}, s, {});
}

/// `permute`, returning its error in place of raising it.
template <detail::literal Names, any_shape S>
constexpr auto try_permute(DIMLIT_DETAIL_IN(S) s) {
  return detail::reordering<detail::permute_rule, S, detail::constant<Names>>::try_run(s, {});
}

/// The same for any other operand. One overload for both would cost four more instantiations for every shape.
template <detail::literal Names, detail::other_than<detail::kind::shape | detail::kind::failed> Operand>
  requires detail::forwarded_operand<Operand>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto permute(Operand&& given) {
  using rule = detail::permute_rule;
  return detail::run<rule>({}, detail::operand(static_cast<Operand&&>(given)), detail::constant<Names>{});
}

/// `permute`, returning its error in place of raising it.
template <detail::literal Names, detail::other_than<detail::kind::shape | detail::kind::failed> Operand>
  requires detail::forwarded_operand<Operand>
constexpr auto try_permute(Operand&& given) {
  return detail::try_run<detail::permute_rule>(detail::operand(static_cast<Operand&&>(given)),
                                               detail::constant<Names>{});
}

/// The same dimensions in the order of a layout, or of text that is chosen at run time.
template <detail::any_operand S, detail::names_operand Names>
[[nodiscard]] constexpr auto permute(S&& s, const Names& names) {
  return detail::reordering<detail::permute_rule, detail::operand_type<S>, detail::names_argument<Names>>::run(
      {}, detail::operand(static_cast<S&&>(s)), names);
}

/// `permute`, returning its error in place of raising it.
template <detail::any_operand S, detail::names_operand Names>
constexpr auto try_permute(S&& s, const Names& names) {
  return detail::reordering<detail::permute_rule, detail::operand_type<S>, detail::names_argument<Names>>::try_run(
      detail::operand(static_cast<S&&>(s)), names);
}

DIMLIT_DETAIL_BY_VALUE(permute, (detail::literal Text, ), (Text))
}  // namespace dimlit
