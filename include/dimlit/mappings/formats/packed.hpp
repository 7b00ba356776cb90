#pragma once
#include <cstddef>
#include <dimlit/mappings/results/gives_mapping.hpp>

namespace dimlit {
namespace detail {
struct packed_rule : gives_mapping {
  static constexpr const char* name = "packed";

  static constexpr void apply(auto& context, auto& out, const shape_ref& shape) noexcept {
    // A type can say that it is packed, and then needs no modes.
    out.is_packed = context.is_result_typed();
    for (std::size_t axis = 0; axis != shape.rank && !out.is_packed; ++axis) {
      out.push_plain(shape.extents[axis], count_elements(context, shape, axis + 1, shape.rank));
    }
  }
};
}  // namespace detail

/// Row-major with no gaps. It fails only for a `dyn_shape` that has a `?`.
template <detail::any_operand S>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto packed(DIMLIT_DETAIL_IN(S) s) noexcept(detail::typed<S>) {
  if constexpr (detail::kind_of<S> == detail::kind::typed_shape) {
    return detail::packed_mapping<S>{detail::valid_tag{}, s, nullptr};
  } else {
    return detail::run<detail::packed_rule>({}, s);
  }
}

/// `packed`, returning its error in place of raising it.
template <detail::any_operand S>
constexpr auto try_packed(DIMLIT_DETAIL_IN(S) s) {
  return detail::try_run<detail::packed_rule>(s);
}
}  // namespace dimlit
