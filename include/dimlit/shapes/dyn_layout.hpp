#pragma once
#include <cstddef>
#include <dimlit/dimensions/tables.hpp>
#include <dimlit/shapes/lookups.hpp>
#include <dimlit/syntax/read_shape.hpp>

namespace dimlit {
namespace detail {
// Each `store_` function only says whether all is well; its `explain_` twin then says what is not.

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr text_fault read_names(name_table<Capacity>& names,
                                                                   text_ref text) noexcept {
  std::int64_t ignored[Capacity];
  shape_builder out = names.builder(ignored);
  const text_fault fault = read_shape<name_table<Capacity>>(text.data, text.size, grammar::layout, out);
  names.commit(out);
  return fault;
}

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool store_names(name_table<Capacity>& names, text_ref text) noexcept {
  return read_names(names, text).cause == nullptr;
}

template <std::size_t Capacity>
[[nodiscard]] constexpr bool store_names(name_table<Capacity>& names, const shape_ref& layout) noexcept {
  if (layout.rank <= Capacity) names.assign(layout);
  return layout.rank <= Capacity;
}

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
}  // namespace detail

/// Up to `Capacity` names in order, chosen at run time.
template <std::size_t Capacity>
  requires(Capacity >= 1 && Capacity <= max_rank)
class DIMLIT_DETAIL_EMPTY_BASES basic_dyn_layout : public detail::bases::run_time_names<basic_dyn_layout<Capacity>>,
                                                   public detail::bases::layout_lookups<basic_dyn_layout<Capacity>> {
 public:
  constexpr basic_dyn_layout() noexcept {}  // NOLINT(modernize-use-equals-default): `{}` must not zero the storage

  /// From text, such as `NHWC` or `batch, seq`, or from another layout.
  template <detail::names_like Names>
  constexpr explicit(!detail::typed<Names>) basic_dyn_layout(const Names& names) {
    if (!detail::store_names(table_, detail::names_of(names))) {
      detail::raise_explained([&] { return detail::explain_names<Capacity>(detail::names_of(names)); });
    }
  }

  /// The most dimensions that it can hold.
  [[nodiscard]] static constexpr std::size_t capacity() noexcept { return Capacity; }

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return table_.rank; }

  /// A position's name, or a name's position.
  template <detail::integer_like Position>
  [[nodiscard]] constexpr std::string_view operator[](Position position) const DIMLIT_DETAIL_BORROWS {
    return this->name(position);
  }

  /// A position's name, or a name's position.
  [[nodiscard]] constexpr std::size_t operator[](detail::text_ref text) const { return this->at(text); }

 private:
  friend detail::access;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail::shape_ref ref() const noexcept {
    return table_.ref(nullptr).layout();
  }

  detail::name_table<Capacity> table_;
};

/// Up to 16 names in order, chosen at run time.
using dyn_layout = basic_dyn_layout<detail::default_capacity>;
}  // namespace dimlit
