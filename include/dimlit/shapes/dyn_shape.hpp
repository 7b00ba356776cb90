#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/kinds.hpp>
#include <dimlit/dimensions/validation.hpp>
#include <dimlit/shapes/construction_errors.hpp>
#include <dimlit/shapes/dyn_layout.hpp>
#include <optional>
#include <span>

namespace dimlit {
namespace detail {
template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool store_shape(dimension_table<Capacity>& table,
                                                              const auto& extents) noexcept {
  table.names.rank = static_cast<std::uint8_t>(std::size(extents));
  return detail::store_extents(table, extents);
}

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr bool store_shape(dimension_table<Capacity>& table, const auto& names,
                                                              const auto& extents) noexcept {
  return detail::store_names(table.names, detail::names_of(names)) && detail::store_extents(table, extents);
}

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_shape(const auto& extents) noexcept {
  const std::size_t rank = std::size(extents);
  if (rank > Capacity)
    return say<decltype(extents)>(error{errc::limit_exceeded}) << too_many_dimensions{rank, Capacity};
  name_table<Capacity> unnamed;
  unnamed.rank = static_cast<std::uint8_t>(rank);
  return detail::explain_extents(unnamed.ref(nullptr), extents, INT64_MAX, true);
}

template <std::size_t Capacity>
[[nodiscard]] DIMLIT_DETAIL_COLD constexpr error explain_shape(const auto& names, const auto& extents) noexcept {
  name_table<Capacity> table;
  if (!detail::store_names(table, detail::names_of(names))) return explain_names<Capacity>(detail::names_of(names));
  return detail::explain_extents(table.ref(nullptr), extents, INT64_MAX, true);
}
}  // namespace detail

/// A shape of up to `Capacity` dimensions whose rank, names and extents are chosen at run time.
/// An extent may be `dynamic`.
template <std::size_t Capacity>
  requires(Capacity >= 1 && Capacity <= max_rank)
class basic_dyn_shape : public detail::bases::run_time_names<basic_dyn_shape<Capacity>> {
 public:
  using detail_shape_tag = void;
  static constexpr detail::kinds detail_kind = detail::kind::dyn_shape;
  using index_type = detail::deferred<std::int64_t, basic_dyn_shape>;

  constexpr basic_dyn_shape() noexcept {}  // NOLINT(modernize-use-equals-default): `{}` must not zero the storage

  DIMLIT_DETAIL_INLINE constexpr basic_dyn_shape(detail::number_list values) { store(values); }

  template <detail::integer_range Extents>
  constexpr explicit basic_dyn_shape(const Extents& values) {
    store(values);
  }

  template <detail::names_like Names, detail::integer_range Extents = detail::number_list>
  DIMLIT_DETAIL_INLINE constexpr basic_dyn_shape(const Names& names, const Extents& values) {
    store(names, values);
  }

  /// These still check, since that costs little beside storing the extents.
  template <detail::integer_range Extents = detail::number_list>
  constexpr basic_dyn_shape(unchecked_t /*tag*/, const Extents& values) {
    store(values);
  }

  template <detail::names_like Names, detail::integer_range Extents = detail::number_list>
  constexpr basic_dyn_shape(unchecked_t /*tag*/, const Names& names, const Extents& values) {
    store(names, values);
  }

  /// Implicit unless the other shape may have too many dimensions.
  template <any_shape Other>
    requires(!detail::is_placeholder<Other>)
  constexpr explicit(!detail::typed<Other> && detail::most_dimensions<Other>() > Capacity)
      basic_dyn_shape(const Other& other) {
    static_assert(!detail::typed<Other> || detail::most_dimensions<Other>() <= Capacity,
                  "dimlit: too many dimensions; a dyn_shape's limit is 16, and a basic_dyn_shape<N>'s is N");
    if (other.rank() > Capacity) {
      detail::raise_explained([&] { return detail::explain_names<Capacity>(detail::access::ref(other)); });
    }
    table_.assign(detail::access::ref(other));
  }

  /// The most dimensions that it can hold.
  [[nodiscard]] static constexpr std::size_t capacity() noexcept { return Capacity; }

  /// The number of dimensions.
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return table_.names.rank; }

  /// How many extents are `?`.
  [[nodiscard]] constexpr std::size_t rank_dynamic() const noexcept { return ref().unknowns_among(rank()); }

  /// The number of elements, or `dynamic` if an extent is.
  [[nodiscard]] constexpr std::int64_t size() const noexcept {
    std::int64_t product = 1;
    for (const std::int64_t extent : extents()) {
      if (extent == dynamic) return dynamic;
      product *= extent;
    }
    return product;
  }

  /// It points into the shape.
  [[nodiscard]] constexpr std::span<const index_type> extents() const noexcept DIMLIT_DETAIL_BORROWS {
    return {table_.extents.at, rank()};
  }

  /// The names alone.
  [[nodiscard]] constexpr basic_dyn_layout<Capacity> layout() const noexcept {
    basic_dyn_layout<Capacity> names;
    detail::access::table(names) = table_.names;
    return names;
  }

  /// An extent by name or position. It raises if there is none.
  template <detail::axis_like Axis>
  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::int64_t operator[](const Axis& axis) const {
    return table_.extents.at[detail::axis_of(*this, axis)];
  }

  /// An extent by name or position. It raises if there is none.
  template <detail::axis_like Axis>
  [[nodiscard]] constexpr std::int64_t at(const Axis& axis) const {
    return (*this)[axis];
  }

  /// `dynamic` for a `?`.
  template <detail::axis_like Axis>
  [[nodiscard]] constexpr std::int64_t static_extent(const Axis& axis) const {
    return (*this)[axis];
  }

  /// A name's extent, if there is one.
  [[nodiscard]] constexpr std::optional<index_type> find(detail::text_ref text) const noexcept {
    const auto axis = this->index_of(text);
    if (!axis) return std::nullopt;
    return table_.extents.at[*axis];
  }

 private:
  friend detail::access;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail::shape_ref ref() const noexcept {
    return table_.names.ref(table_.extents.at);
  }

  template <class... Arguments>
  DIMLIT_DETAIL_INLINE constexpr void store(const Arguments&... arguments) {
    if (!detail::store_shape(table_, arguments...)) [[unlikely]] {
      detail::raise_explained([&] { return detail::explain_shape<Capacity>(arguments...); });
    }
  }

  detail::dimension_table<Capacity> table_;
};

/// A shape of up to 16 dimensions whose rank, names and extents are chosen at run time.
using dyn_shape = basic_dyn_shape<detail::default_capacity>;
}  // namespace dimlit
