#pragma once
#include <dimlit/runtime/rules/naming.hpp>
#include <dimlit/runtime/rules/reorder.hpp>
#include <dimlit/typed/reordering.hpp>
#include <dimlit/typed/run.hpp>

namespace dimlit {
/// The same dimensions in the order named.
template <detail::literal Names, any_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto permute(const S& s) {
  using order = typename detail::order_for<detail::permute_rule, typename S::detail_form, Names>::type;
  if constexpr (order::keeps_bytes) {
    // The commonest case, in which the compiler need not look at a constructor.
    return __builtin_bit_cast(typename S::template detail_picked<order>,
                              static_cast<const typename S::detail_form&>(s));
  } else if constexpr (order::exists) {
    return order::apply(s);
  } else {
    return detail::run<detail::permute_rule>({}, s, detail::constant<Names>{});
  }
}
template <detail::literal Names, any_shape S>
constexpr auto try_permute(const S& s) {
  return detail::try_run<detail::permute_rule>(s, detail::constant<Names>{});
}

template <any_shape S, detail::names_like Names>
[[nodiscard]] constexpr auto permute(const S& s, const Names& names) {
  return detail::run<detail::permute_rule>({}, s, detail::names_argument(names));
}
template <any_shape S, detail::names_like Names>
constexpr auto try_permute(const S& s, const Names& names) {
  return detail::try_run<detail::permute_rule>(s, detail::names_argument(names));
}

/// Some of the dimensions, in the order named.
template <detail::literal Names, any_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto select(const S& s) {
  using order = typename detail::order_for<detail::select_rule, typename S::detail_form, Names>::type;
  if constexpr (order::exists) {
    return order::apply(s);
  } else {
    return detail::run<detail::select_rule>({}, s, detail::constant<Names>{});
  }
}
template <detail::literal Names, any_shape S>
constexpr auto try_select(const S& s) {
  return detail::try_run<detail::select_rule>(s, detail::constant<Names>{});
}

template <any_shape S, detail::names_like Names>
[[nodiscard]] constexpr auto select(const S& s, const Names& names) {
  return detail::run<detail::select_rule>({}, s, detail::names_argument(names));
}
template <any_shape S, detail::names_like Names>
constexpr auto try_select(const S& s, const Names& names) {
  return detail::try_run<detail::select_rule>(s, detail::names_argument(names));
}

/// The dimensions in the order named. A new name has extent 1, and only an extent of 1 can be dropped.
template <detail::literal Names, any_shape S>
[[nodiscard]] constexpr auto relayout(const S& s) {
  return detail::run<detail::relayout_rule>({}, s, detail::constant<Names>{});
}
template <detail::literal Names, any_shape S>
constexpr auto try_relayout(const S& s) {
  return detail::try_run<detail::relayout_rule>(s, detail::constant<Names>{});
}

template <any_shape S, detail::names_like Names>
[[nodiscard]] constexpr auto relayout(const S& s, const Names& names) {
  return detail::run<detail::relayout_rule>({}, s, detail::names_argument(names));
}
template <any_shape S, detail::names_like Names>
constexpr auto try_relayout(const S& s, const Names& names) {
  return detail::try_run<detail::relayout_rule>(s, detail::names_argument(names));
}

/// New names for all the dimensions, by position; `_` is none.
template <detail::literal Names, any_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto with_names(const S& s) {
  using order = typename detail::order_for<detail::with_names_rule, typename S::detail_form, Names>::type;
  if constexpr (order::exists) {
    return order::apply(s);
  } else {
    return detail::run<detail::with_names_rule>({}, s, detail::constant<Names>{});
  }
}
template <detail::literal Names, any_shape S>
constexpr auto try_with_names(const S& s) {
  return detail::try_run<detail::with_names_rule>(s, detail::constant<Names>{});
}

template <any_shape S, detail::names_like Names>
[[nodiscard]] constexpr auto with_names(const S& s, const Names& names) {
  return detail::run<detail::with_names_rule>({}, s, detail::names_argument(names));
}
template <any_shape S, detail::names_like Names>
constexpr auto try_with_names(const S& s, const Names& names) {
  return detail::try_run<detail::with_names_rule>(s, detail::names_argument(names));
}

/// Changes names all at once, given pairs such as `H -> rows, W -> cols`.
template <detail::literal Pairs, any_shape S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto rename(const S& s) {
  using order = typename detail::order_for<detail::rename_rule, typename S::detail_form, Pairs>::type;
  if constexpr (order::exists) {
    return order::apply(s);
  } else {
    return detail::run<detail::rename_rule>({}, s, detail::constant<Pairs>{});
  }
}
template <detail::literal Pairs, any_shape S>
constexpr auto try_rename(const S& s) {
  return detail::try_run<detail::rename_rule>(s, detail::constant<Pairs>{});
}

template <any_shape S>
[[nodiscard]] constexpr auto rename(const S& s, detail::text_ref pairs) {
  return detail::run<detail::rename_rule>({}, s, pairs);
}
template <any_shape S>
constexpr auto try_rename(const S& s, detail::text_ref pairs) {
  return detail::try_run<detail::rename_rule>(s, pairs);
}
}  // namespace dimlit
