#pragma once
#include <cstddef>
#include <dimlit/runtime/concepts.hpp>
#include <dimlit/runtime/lookup.hpp>
#include <dimlit/runtime/tables.hpp>
#include <dimlit/runtime/validation.hpp>
#include <optional>
#include <string_view>

namespace dimlit {
namespace detail {
template <class Position = std::size_t>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr std::optional<Position> find_axis(const shape_ref& shape,
                                                                               text_ref name) noexcept {
  const std::size_t axis = shape.find(to_name(name));
  if (axis == not_found) return std::nullopt;
  return axis;
}

/// Text or a layout.
template <class T>
concept names_like = text_like<T> || any_layout<T>;

template <names_like Names>
[[nodiscard]] DIMLIT_DETAIL_INLINE constexpr auto names_of(const Names& names) noexcept {
  if constexpr (any_layout<Names>) {
    return access::ref(names);
  } else {
    return text_ref{names};
  }
}
}  // namespace detail

/// Up to `Capacity` names in order, chosen at run time.
template <std::size_t Capacity>
  requires(Capacity >= 1 && Capacity <= max_rank)
class basic_dyn_layout {
  using position_type = detail::deferred<std::size_t, basic_dyn_layout>;

 public:
  using detail_layout_tag = void;

  constexpr basic_dyn_layout() noexcept {}  // NOLINT(modernize-use-equals-default): `{}` must not zero the storage

  /// From text, such as `NHWC` or `batch, seq`, or from another layout.
  template <detail::names_like Names>
  constexpr explicit(!detail::typed<Names>) basic_dyn_layout(const Names& names) {
    if (!detail::store_names(table_, detail::names_of(names))) {
      detail::raise_explained([&] { return detail::explain_names<Capacity>(detail::names_of(names)); });
    }
  }

  [[nodiscard]] static constexpr std::size_t capacity() noexcept { return Capacity; }
  [[nodiscard]] constexpr std::size_t rank() const noexcept { return table_.rank; }
  [[nodiscard]] constexpr bool contains(detail::text_ref text) const noexcept {
    return ref().find(detail::to_name(text)) != detail::not_found;
  }

  [[nodiscard]] constexpr std::optional<position_type> index_of(detail::text_ref text) const noexcept {
    return detail::find_axis<position_type>(ref(), text);
  }

  /// Empty for a dimension with no name.
  [[nodiscard]] constexpr std::string_view name(detail::number position) const {
    return ref().name(detail::axis_of(*this, position)).text().view();
  }

  [[nodiscard]] constexpr std::size_t at(detail::text_ref text) const { return detail::axis_of(*this, text); }
  [[nodiscard]] constexpr std::optional<position_type> find(detail::text_ref text) const noexcept {
    return index_of(text);
  }
  [[nodiscard]] constexpr std::size_t operator[](detail::text_ref text) const { return at(text); }

  template <detail::integer_like Position>
  [[nodiscard]] constexpr std::string_view operator[](Position position) const {
    return name(position);
  }

 private:
  friend detail::access;

  [[nodiscard]] DIMLIT_DETAIL_INLINE constexpr detail::shape_ref ref() const noexcept {
    return {nullptr, table_.keys.at, table_.words.at, table_.rank, table_.has_words, true};
  }

  detail::name_table<Capacity> table_;
};

using dyn_layout = basic_dyn_layout<detail::default_capacity>;
}  // namespace dimlit
