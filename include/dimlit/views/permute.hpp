#pragma once
#include <cstddef>
#include <dimlit/rules/permute.hpp>
#include <dimlit/views/gives_view.hpp>

namespace dimlit {
namespace detail {
struct permute_view_rule : gives_view {
  static constexpr const char* name = "permute";

  template <class Number>
  static constexpr void apply(rule_context<Number>& context, mode_list<Number>& out, const mapping_ref& mapping,
                              const mode_list<Number>& modes, text_ref names) noexcept {
    out.is_packed = mapping.is_packed;
    for_each_permuted(context, mapping, names, [&](std::size_t axis) {
      out.is_packed = out.is_packed && axis == out.rank;
      context.carry(mapping, axis);
      out.push_axis(modes, axis);
    });
  }
};
}  // namespace detail

/// The same elements with the dimensions in the order named.
template <detail::literal Names, any_view View>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto permute(const View& v) {
  return detail::run<detail::permute_view_rule>({}, v, detail::constant<Names>{});
}

template <detail::literal Names, any_view View>
constexpr auto try_permute(const View& v) {
  return detail::try_run<detail::permute_view_rule>(v, detail::constant<Names>{});
}
}  // namespace dimlit
