#pragma once
#include <cstddef>
#include <dimlit/engine/by_value.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct relayout_rule : gives_no_larger_shape {
  static constexpr const char* name = "relayout";
  using on_mappings = struct relayout_mapping_rule;
  static constexpr kinds then_takes = kind::layout;

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, const shape_ref& shape, const auto& names) noexcept {
    axis_set kept;
    context.for_each_name(names, [&](const name_ref& wanted) {
      const std::size_t axis = wanted ? shape.find(wanted) : not_found;
      if (axis != not_found) kept.insert(axis);
      append_new(context, axis == not_found ? dimension<Number>{1, wanted} : context.at(shape, axis));
    });
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      dimension<Number> dropped = context.at(shape, axis);
      if (!kept.contains(axis) && !context.equal(dropped.extent, 1)) {
        context.fail(errc::extent_mismatch) << "cannot drop " << dropped << ", which is not 1";
      }
    }
  }
};
}  // namespace detail

/// The dimensions in the order named. A new name has extent 1, and only an extent of 1 can be dropped.
template <detail::literal Names, detail::forwarded_operand S>
[[nodiscard]] constexpr auto relayout(S&& s) {
  return detail::run<detail::relayout_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Names>{});
}

/// `relayout`, returning its error in place of raising it.
template <detail::literal Names, detail::forwarded_operand S>
constexpr auto try_relayout(S&& s) {
  return detail::try_run<detail::relayout_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Names>{});
}

/// The dimensions of a layout, or of text that is chosen at run time. A new name has extent 1.
template <detail::any_operand S, detail::names_operand Names>
[[nodiscard]] constexpr auto relayout(S&& s, const Names& names) {
  return detail::run<detail::relayout_rule>({}, detail::operand(static_cast<S&&>(s)),
                                            static_cast<const detail::names_argument<Names>&>(names));
}

/// `relayout`, returning its error in place of raising it.
template <detail::any_operand S, detail::names_operand Names>
constexpr auto try_relayout(S&& s, const Names& names) {
  return detail::try_run<detail::relayout_rule>(detail::operand(static_cast<S&&>(s)),
                                                static_cast<const detail::names_argument<Names>&>(names));
}

DIMLIT_DETAIL_BY_VALUE(relayout, (detail::literal Text, ), (Text))
}  // namespace dimlit
