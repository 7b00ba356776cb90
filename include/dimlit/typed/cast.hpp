#pragma once
#include <dimlit/runtime/compare.hpp>
#include <dimlit/runtime/rules/refine.hpp>
#include <dimlit/typed/run.hpp>
#include <dimlit/typed/try_make.hpp>

namespace dimlit {
namespace detail {
template <class Target, any_shape S>
[[nodiscard]] constexpr bool can_cast(const S& value) noexcept {
  const auto given = access::ref(value);
  if (!compatible_refs(given, access::pattern<Target>())) return false;
  for (std::size_t axis = 0; axis < given.rank; ++axis) {
    if (given.extents[axis] == dynamic) return false;
  }
  return given.known_product() <= largest_index<typename Target::index_type>;
}
}  // namespace detail

template <any_shape Target, any_shape S>
constexpr auto try_cast(const S& value) {
  if constexpr (detail::is_placeholder<Target>) {
    return Target{};
  } else if constexpr (!detail::typed<Target>) {
    return dimlit::try_make<Target>(value);
  } else if constexpr (detail::typed<S>) {
    return detail::try_run<detail::cast_rule>(value, detail::target<Target>{});
  } else {
    if (detail::can_cast<Target>(value)) return result<Target>{detail::trusted<Target>(value.extents().data())};
    return result<Target>{detail::explain<detail::cast_rule, typename Target::index_type, S::capacity()>(
        value, detail::target<Target>{})};
  }
}

/// Checks a compatible shape, every extent of which is known, and gives it the target's type and names. Never reorders.
template <any_shape Target, any_shape S>
[[nodiscard]] constexpr auto cast(const S& value) {
  if constexpr (detail::is_placeholder<Target> || detail::is_placeholder<S>) {
    return detail::placeholder{};
  } else if constexpr (detail::typed<Target> && detail::typed<S>) {
    return detail::run<detail::cast_rule>({}, value, detail::target<Target>{});
  } else {
    return dimlit::try_cast<Target>(value).value();
  }
}
}  // namespace dimlit
