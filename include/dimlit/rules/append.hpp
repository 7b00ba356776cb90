#pragma once
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct append_rule : gives_shape {
  static constexpr const char* name = "append";

  static constexpr void apply(auto& context, const shape_ref& shape, text_ref text,
                              const input_number& extent) noexcept {
    context.append(shape, 0, shape.rank);
    const name_ref given = read_one_name(context, text);
    append_new(context, {context.extent(extent), given});
  }
};
}  // namespace detail

/// Adds a last dimension.
template <detail::literal Name = detail::no_text, detail::any_operand S, detail::extent_like Extent>
[[nodiscard]] constexpr auto append(DIMLIT_DETAIL_IN(S) s, Extent extent) {
  return detail::run<detail::append_rule>({}, s, detail::constant<Name>{}, extent);
}

/// `append`, returning its error in place of raising it.
template <detail::literal Name = detail::no_text, detail::any_operand S, detail::extent_like Extent>
constexpr auto try_append(DIMLIT_DETAIL_IN(S) s, Extent extent) {
  return detail::try_run<detail::append_rule>(s, detail::constant<Name>{}, extent);
}

/// Adds a last dimension, whose name is chosen at run time.
template <detail::any_operand S, detail::extent_like Extent>
[[nodiscard]] constexpr auto append(DIMLIT_DETAIL_IN(S) s, detail::text_ref name, Extent extent) {
  return detail::run<detail::append_rule>({}, s, name, extent);
}

/// `append`, returning its error in place of raising it.
template <detail::any_operand S, detail::extent_like Extent>
constexpr auto try_append(DIMLIT_DETAIL_IN(S) s, detail::text_ref name, Extent extent) {
  return detail::try_run<detail::append_rule>(s, name, extent);
}
}  // namespace dimlit
