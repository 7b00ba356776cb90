#pragma once
#include <dimlit/engine/by_value.hpp>
#include <dimlit/mappings/operations/rearrange.hpp>
#include <dimlit/mappings/operations/reshape.hpp>

// Merging dimensions that no one stride describes: (H=2, W=3):(1, 2) flattens to ((3, 2)):((2, 1)).
namespace dimlit {
/// The type of `nested`.
struct nested_t {
  explicit nested_t() = default;
};

/// As the first argument of `rearrange` or `reshape`, it lets a merged dimension have several modes.
inline constexpr nested_t nested{};

namespace detail {
struct nested_rearrange_rule : rearrange_rule {
  using on_mappings = regroups_modes<true>;
};

struct nested_reshape_rule : reshape_rule {
  using on_mappings = in_same_order<reshape_rule, true>;
};
}  // namespace detail

/// einops's rearrange, which merges into nests where strides cannot.
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, detail::forwarded_operand S,
          detail::is_named_index... Named>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto rearrange(nested_t /*tag*/, S&& s, const Named&... named) {
  return detail::run<detail::nested_rearrange_rule>({}, detail::operand(static_cast<S&&>(s)),
                                                    detail::constant<Pattern>{}, detail::constant<Sizes>{}, named...);
}

/// `rearrange`, returning its error in place of raising it.
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, detail::forwarded_operand S,
          detail::is_named_index... Named>
constexpr auto try_rearrange(nested_t /*tag*/, S&& s, const Named&... named) {
  return detail::try_run<detail::nested_rearrange_rule>(
      detail::operand(static_cast<S&&>(s)), detail::constant<Pattern>{}, detail::constant<Sizes>{}, named...);
}

/// The same, for a pattern that is chosen at run time.
template <detail::any_operand S>
[[nodiscard]] constexpr auto rearrange(nested_t /*tag*/, S&& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::run<detail::nested_rearrange_rule>({}, detail::operand(static_cast<S&&>(s)), pattern, sizes);
}

/// `rearrange`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_rearrange(nested_t /*tag*/, S&& s, detail::text_ref pattern, detail::text_ref sizes = {}) {
  return detail::try_run<detail::nested_rearrange_rule>(detail::operand(static_cast<S&&>(s)), pattern, sizes);
}

/// The same elements in another shape, whose dimensions are nests where strides cannot describe them.
template <detail::literal Target, detail::forwarded_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto reshape(nested_t /*tag*/, S&& s) {
  return detail::run<detail::nested_reshape_rule>({}, detail::operand(static_cast<S&&>(s)), detail::constant<Target>{});
}

/// `reshape`, returning its error in place of raising it.
template <detail::literal Target, detail::forwarded_operand S>
constexpr auto try_reshape(nested_t /*tag*/, S&& s) {
  return detail::try_run<detail::nested_reshape_rule>(detail::operand(static_cast<S&&>(s)), detail::constant<Target>{});
}

/// The same, for a shape that is chosen at run time.
template <detail::any_operand S, class Target = detail::number_list>
  requires(detail::extent_list<Target> || detail::any_operand<Target>)
[[nodiscard]] constexpr auto reshape(nested_t /*tag*/, S&& s, const Target& target) {
  return detail::run<detail::nested_reshape_rule>({}, detail::operand(static_cast<S&&>(s)), detail::listed(target));
}

/// `reshape`, returning its error in place of raising it.
template <detail::any_operand S, class Target = detail::number_list>
  requires(detail::extent_list<Target> || detail::any_operand<Target>)
constexpr auto try_reshape(nested_t /*tag*/, S&& s, const Target& target) {
  return detail::try_run<detail::nested_reshape_rule>(detail::operand(static_cast<S&&>(s)), detail::listed(target));
}

DIMLIT_DETAIL_BY_VALUE(rearrange, (detail::literal Text, detail::literal... Sizes, ), (Text, Sizes...))
DIMLIT_DETAIL_BY_VALUE(reshape, (detail::literal Text, ), (Text))
}  // namespace dimlit
