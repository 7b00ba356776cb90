#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/concepts.hpp>
#include <dimlit/dimensions/validation.hpp>
#include <dimlit/syntax/phrases.hpp>

// Why a shape's constructor refuses its extents.
namespace dimlit::detail {
/// Extents that need not be valid, under a layout's names.
template <class List>
struct named_extents {
  const shape_ref& names;
  const List& extents;
};

template <class List>
constexpr void put_phrase(bounded_sink& sink, const named_extents<List>& given) noexcept {
  render<styles::named>(sink, std::data(given.extents), std::size(given.extents), &given.names);
}

template <class List>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_extents(const shape_ref& names, const List& extents,
                                                                 std::int64_t limit, bool allows_dynamic) noexcept {
  if (std::size(extents) != names.rank) {
    return say<List>(error{errc::rank_mismatch})
           << "layout " << names.layout() << " has " << counted{names.rank, "dimension"} << " but " << extents
           << " has " << counted{std::size(extents), "extent"};
  }
  const named_extents<List> whole{names, extents};
  const extent_fault fault = find_extent_fault(std::data(extents), names.rank, allows_dynamic);
  error failure{fault.code};
  const sentence out{&failure};
  if (fault.code == errc::unknown_extent) {
    out << "a typed shape needs every extent, but " << whole << " has a ?";
  } else if (fault.code == errc::negative_extent) {
    out << "negative extent " << std::data(extents)[fault.axis] << " at axis " << fault.axis << " of " << whole;
  } else {
    out << "the non-zero extents of " << whole << too_many_elements{limit};
  }
  return failure;
}

[[nodiscard]] constexpr error explain_extent_count(const auto& pattern, std::size_t given) noexcept {
  const std::size_t dynamic_count = pattern.unknowns_among(pattern.rank);
  error failure{errc::rank_mismatch};
  const auto out = sentence{&failure} << pattern << " takes " << counted{dynamic_count, "extent"};
  if (dynamic_count != pattern.rank) out << ", or all " << pattern.rank << ",";
  out << " but got " << given;
  return failure;
}

/// The extents that a typed shape was asked to have, beside those that its type spells.
template <std::size_t Rank>
struct requested_extents {
  plain_array<number, Rank> given;
  plain_array<std::int64_t, Rank> spelled;

  /// 0 if they are too large, 1 if one is negative, 2 if one is `?`, and 3 if one is not what the type spells.
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr int fault() const noexcept {
    bool agree = true;
    for (std::size_t axis = 0; axis != Rank; ++axis) {
      agree = agree && (spelled.at[axis] < 0 || given.at[axis].value == spelled.at[axis]);
    }
    const errc code = find_extent_fault(given.at, Rank, false).code;
    return !agree ? 3 : code == errc::unknown_extent ? 2 : code == errc::negative_extent ? 1 : 0;
  }
};

/// How a typed shape's constructor fails; see errors/failure.hpp.
template <class Index, class Layout, class Shown>
struct construction_failure {
  static constexpr int checks = 4;

  static constexpr error explain_types(int fault) noexcept {
    const errc codes[] = {errc::overflow, errc::negative_extent, errc::unknown_extent, errc::extent_mismatch};
    error failure{codes[fault]};
    const auto out = deferred<sentence, Shown>{&failure} << "shape: the extents given for " << access::pattern<Shown>();
    if (fault == 0) return out << too_many_elements{largest_index<Index>};
    return out << (fault == 1 ? " include a negative one" : fault == 2 ? " include a ?" : " do not match it");
  }

  template <std::size_t Rank>
  static constexpr error explain(const requested_extents<Rank>& request) noexcept {
    shape_ref pattern = access::pattern<Layout>();
    if (request.fault() != 3) return explain_extents(pattern, request.given.at, largest_index<Index>, false);
    std::int64_t extents[Rank]{};
    for (std::size_t axis = 0; axis != Rank; ++axis) {
      extents[axis] = request.spelled.at[axis] < 0 ? dynamic : request.spelled.at[axis];
    }
    pattern.extents = extents;
    pattern.is_layout = false;
    return say<Layout>(error{errc::extent_mismatch})
           << named_extents<number[Rank]>{pattern, request.given.at} << " does not match " << pattern;
  }
};
}  // namespace dimlit::detail
