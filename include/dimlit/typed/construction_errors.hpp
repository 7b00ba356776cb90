#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/validation.hpp>
#include <utility>

namespace dimlit::detail {
[[nodiscard]] constexpr error explain_extent_count(const auto& pattern, std::size_t given) noexcept {
  std::size_t open = 0;
  for (std::size_t axis = 0; axis < pattern.rank; ++axis) open += pattern.extents[axis] == dynamic ? 1 : 0;
  error failure{errc::rank_mismatch};
  const auto out = sentence{&failure} << pattern << " takes " << counted{open, "extent"};
  if (open != pattern.rank) out << ", or all " << pattern.rank << ",";
  out << " but got " << given;
  return failure;
}

/// Says why a typed shape's constructor refuses these extents: all of them, or one for each `?` that `spelled` has.
template <class Index, class Layout, class... Spelled>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_typed(const auto& given, Spelled... spelled) noexcept {
  const std::int64_t statics[] = {(spelled < 0 ? dynamic : spelled)...};
  auto pattern = Layout::detail_names();
  pattern.extents = statics;
  pattern.is_layout = false;
  number all[] = {spelled...};
  bool agree = true;
  for (std::size_t axis = 0, next = 0; axis < pattern.rank; ++axis) {
    if (std::size(given) == pattern.rank || statics[axis] == dynamic) all[axis] = given[next++];
    agree = agree && (statics[axis] == dynamic || all[axis].value == statics[axis]);
  }
  if (agree) return explain_extents(pattern, all, largest_index<Index>, false);
  return say<Layout>(error{errc::extent_mismatch})
         << named_extents<decltype(all)>{pattern, all} << " does not match " << pattern;
}
}  // namespace dimlit::detail
