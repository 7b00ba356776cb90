#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/runtime/parsing/read_shape.hpp>
#include <dimlit/runtime/sentence.hpp>
#include <dimlit/runtime/tables.hpp>
#include <dimlit/text/integer.hpp>
#include <dimlit/text/raise.hpp>

// What constructors check. Each `store_` function only says whether all is well; `explain_` then says what is not.
namespace dimlit::detail {
template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_OUTLINE constexpr text_fault read_names(name_table<Capacity>& names,
                                                                    text_ref text) noexcept {
  std::int64_t ignored[Capacity];
  shape_builder out = names.builder(ignored);
  const text_fault fault = read_shape(text.data, text.size, grammar::layout, out);
  names.commit(out);
  return fault;
}

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool store_names(name_table<Capacity>& names, text_ref text) noexcept {
  if (text.size > Capacity || !is_distinct_capitals(text)) return read_names(names, text).cause == nullptr;
  for (std::size_t axis = 0; axis < text.size; ++axis) names.keys.at[axis] = static_cast<name_key>(text.data[axis]);
  names.rank = static_cast<std::uint8_t>(text.size);
  names.may_have_names = true;
  return true;
}

template <std::size_t Capacity>
[[nodiscard]] constexpr bool store_names(name_table<Capacity>& names, const shape_ref& layout) noexcept {
  if (layout.rank <= Capacity) names.assign(layout);
  return layout.rank <= Capacity;
}

struct too_many_dimensions {
  std::size_t rank;
  std::size_t limit;

  constexpr void describe(auto out) const noexcept {
    out << counted{rank, "dimension"} << " are too many; the limit is " << limit;
  }
};

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_names(text_ref text) noexcept {
  name_table<Capacity> names;
  const text_fault fault = read_names(names, text);
  return say<decltype(names)>(error{fault.code}) << fault_in_text{fault, text};
}

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_names(const shape_ref& layout) noexcept {
  return say<name_table<Capacity>>(error{errc::limit_exceeded}) << too_many_dimensions{layout.rank, Capacity};
}

/// Stores the extents of a table whose rank is set.
template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool store_extents(shape_table<Capacity>& table,
                                                                const auto& extents) noexcept {
  const std::size_t rank = std::size(extents);
  if (rank != table.names.rank || rank > Capacity) return false;
  std::int64_t product = 1;
#if !defined(__NVCC__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC unroll 4
#endif
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const number extent = std::data(extents)[axis];
    table.extents.at[axis] = extent.value;
    if (extent.value > 0) [[likely]] {
      if (!checked_multiply(product, extent.value, product)) return false;
    } else if (extent.too_large || (extent.value != 0 && extent.value != dynamic)) {
      return false;
    }
  }
  return true;
}

template <class List>
struct named_extents {
  const shape_ref& names;
  const List& extents;

  constexpr void describe(auto out) const noexcept {
    out << "(";
    for (std::size_t axis = 0; axis < std::size(extents); ++axis) {
      out << (axis == 0 ? "" : ", ");
      put_dimension(out, axis);
    }
    out << ")";
  }

  constexpr void put_dimension(auto out, std::size_t axis) const noexcept {
    const number extent = std::data(extents)[axis];
    if (names.name(axis)) out << names.name(axis).text() << "=";
    if (extent.value == dynamic && !extent.too_large) {
      out << "?";
    } else {
      out << extent;
    }
  }
};

struct too_many_elements {
  std::int64_t limit;

  constexpr void describe(auto out) const noexcept {
    out << " multiply to more than " << limit << ", the limit of the index type";
  }
};

/// Says why `extents` do not make a valid shape with these names.
template <class List>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_extents(shape_ref names, const List& extents,
                                                                 std::int64_t limit, bool allows_dynamic) noexcept {
  names.is_layout = true;
  if (std::size(extents) != names.rank) {
    return say<List>(error{errc::rank_mismatch})
           << "layout " << names << " has " << counted{names.rank, "dimension"} << " but " << extents << " has "
           << counted{std::size(extents), "extent"};
  }
  const named_extents<List> whole{names, extents};
  for (std::size_t axis = 0; axis < names.rank; ++axis) {
    const number extent = std::data(extents)[axis];
    if (extent.value >= 0 || extent.too_large || (extent.value == dynamic && allows_dynamic)) continue;
    if (extent.value == dynamic) {
      return say<List>(error{errc::unknown_extent}) << "a typed shape needs every extent, but " << whole << " has a ?";
    }
    return say<List>(error{errc::negative_extent})
           << "negative extent " << extent << " at axis " << axis << " of " << whole;
  }
  return say<List>(error{errc::overflow}) << "the non-zero extents of " << whole << too_many_elements{limit};
}

template <class Explain>
[[noreturn]] DIMLIT_DETAIL_COLD DIMLIT_DETAIL_HOST_DEVICE void raise_explained(Explain explain) {
  raise_error(explain());
}
}  // namespace dimlit::detail
