#pragma once
#include <cstddef>
#include <dimlit/rules/rename.hpp>
#include <dimlit/views/gives_view.hpp>

namespace dimlit {
namespace detail {
struct rename_view_rule : gives_view {
  static constexpr const char* name = "rename";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, text_ref pairs) noexcept {
    rename_rule::apply(context, mapping, pairs);
    out.push_all(modes);
    out.is_packed = mapping.is_packed;
  }
};

template <>
struct on_view<rename_rule> : rename_view_rule {};
}  // namespace detail

/// The same elements under other names, given pairs such as `H -> rows`.
template <detail::literal Pairs, detail::view_like View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto rename(View&& v) {
  return detail::run<detail::rename_view_rule>({}, detail::operand(static_cast<View&&>(v)), detail::constant<Pairs>{});
}

/// `rename`, returning its error in place of raising it.
template <detail::literal Pairs, detail::view_like View>
constexpr auto try_rename(View&& v) {
  return detail::try_run<detail::rename_view_rule>(detail::operand(static_cast<View&&>(v)), detail::constant<Pairs>{});
}
}  // namespace dimlit
