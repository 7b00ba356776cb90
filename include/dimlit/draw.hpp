#pragma once
#include <dimlit/algebra.hpp>
//
#include <cstddef>
#include <cstdint>
#include <dimlit/integrations/pictures.hpp>
#include <dimlit/integrations/report.hpp>
#include <string>

// Pictures of mappings, as a std::string. The first dimension runs down and the second across.
namespace dimlit {
namespace detail {
inline constexpr std::int64_t max_drawn_cells = 1 << 16;

template <class Mapping>
[[nodiscard]] std::int64_t offset_of_cell(const Mapping& m, const picture& grid, std::size_t place) {
  if constexpr (own_mapping<Mapping>) {
    return number{m.flat(place)}.value;
  } else if constexpr (shape_of_mapping<Mapping>::rank() == 2) {
    using index = typename shape_of_mapping<Mapping>::index_type;
    return number{m(static_cast<index>(place % grid.rows), static_cast<index>(place / grid.rows))}.value;
  } else if constexpr (shape_of_mapping<Mapping>::rank() == 1) {
    return number{m(static_cast<typename shape_of_mapping<Mapping>::index_type>(place))}.value;
  } else {
    return 0;  // It has been refused.
  }
}

template <class Mapping>
[[nodiscard]] std::string title_of(const Mapping& m) {
  if constexpr (own_mapping<Mapping>) {
    return dimlit::to_string(m).c_str();
  } else {
    return dimlit::to_string(m.shape()).c_str();
  }
}

/// A cell for each element, labelled with its offset and then changed by `decorate(cell, offset)`.
template <class Mapping>
result<picture> picture_of(const char* operation, const Mapping& m, auto decorate) {
  const auto& shape = m.shape();
  const auto whole = access::ref(shape);
  const auto fail = [&](error&& failure) { return sentence{&failure} << operation << ": " << whole; };
  if (whole.rank != 1 && whole.rank != 2) {
    return {fail(error{errc::rank_mismatch})
            << " has " << counted{whole.rank, "dimension"} << ", but a picture has 1 or 2"};
  }
  if (shape.size() == 0) return {fail(error{errc::invalid_argument}) << " has no elements"};
  if (std::cmp_greater(shape.size(), max_drawn_cells)) {
    return {fail(error{errc::limit_exceeded}) << " has too many elements; the limit is " << max_drawn_cells};
  }
  picture grid{title_of(m), static_cast<std::size_t>(whole.rank == 2 ? whole.extents[0] : 1),
               static_cast<std::size_t>(whole.extents[whole.rank - 1])};
  for (std::size_t place = 0; place != grid.rows * grid.columns; ++place) {
    const std::int64_t offset = offset_of_cell(m, grid, place);
    decorate(grid.cells.emplace_back(picture::cell{std::to_string(offset)}), offset);
  }
  return grid;
}

template <class Tile>
result<std::string> picture_of_threads(const Tile& tile, const dyn_mapping& owners, const std::string& title) {
  const auto indices = dimlit::try_column_major(basic_dyn_shape<max_rank>{tile});
  if (!indices) return indices.error();
  auto grid = picture_of("draw_threads", *indices, [](auto& cell, std::int64_t /*offset*/) { cell.label.clear(); });
  if (!grid) return grid.error();
  const auto fail = [&](error&& failure) {
    return sentence{&failure} << "draw_threads: " << with_modes{access::ref(owners)};
  };
  if (owners.size() > max_drawn_cells) {
    return {fail(error{errc::limit_exceeded}) << " has too many elements; the limit is " << max_drawn_cells};
  }
  const std::int64_t threads = owners.rank() == 0 ? 1 : owners.shape()[0];
  for (std::int64_t i = 0; i != owners.size(); ++i) {
    const std::int64_t thread = i / (owners.size() / threads);
    const std::int64_t value = i % (owners.size() / threads);
    const std::int64_t place = owners.flat(thread + threads * value);
    if (place < 0 || place >= indices->size()) {
      return {fail(error{errc::out_of_bounds}) << " reaches the index " << place << " of " << access::ref(tile)};
    }
    if (auto& cell = grid->cells[static_cast<std::size_t>(place)]; cell.colour < 0) {
      cell = {message("T", thread).c_str(), message("v", value).c_str(), static_cast<int>(thread % 32)};
    }
  }
  grid->title = title;
  return as_svg(*grid);
}
}  // namespace detail

/// `draw`, returning its error in place of raising it.
template <any_mapping Mapping>
result<std::string> try_draw(const Mapping& m) {
  return detail::picture_of("draw", m, [](auto& /*cell*/, std::int64_t /*offset*/) {}).transform(detail::as_text);
}

/// A grid of the offsets of a mapping that has one or two dimensions.
template <any_mapping Mapping>
[[nodiscard]] std::string draw(const Mapping& m) {
  return dimlit::try_draw(m).value();
}

/// `draw_banks`, returning its error in place of raising it.
template <any_mapping Mapping>
result<std::string> try_draw_banks(const Mapping& m, detail::number element_bytes) {
  if (element_bytes.value < 1) {
    return {detail::say<Mapping>(error{errc::invalid_argument})
            << "draw_banks: the size of an element is " << element_bytes << " but must be at least 1"};
  }
  const auto decorate = [&](detail::picture::cell& cell, std::int64_t offset) {
    cell.colour = detail::bank_of(offset, element_bytes.value % 1024 * 8);
    cell.note = message("b", cell.colour).c_str();
  };
  return detail::picture_of("draw_banks", m, decorate).transform(detail::as_svg);
}

/// The offsets as SVG, with each element coloured by the bank of shared memory that it starts in.
template <any_mapping Mapping>
[[nodiscard]] std::string draw_banks(const Mapping& m, detail::number element_bytes) {
  return dimlit::try_draw_banks(m, element_bytes).value();
}

/// `draw_threads`, returning its error in place of raising it.
template <any_shape Tile, detail::own_mapping Access>
result<std::string> try_draw_threads(const Tile& tile, const Access& access) {
  return detail::picture_of_threads(tile, access, detail::title_of(dyn_mapping{access}));
}

/// A tile as SVG, with each element coloured by the first thread that touches it. `access` maps a thread and its values
/// to the tile's flat index.
template <any_shape Tile, detail::own_mapping Access>
[[nodiscard]] std::string draw_threads(const Tile& tile, const Access& access) {
  return dimlit::try_draw_threads(tile, access).value();
}

/// `draw_threads`, returning its error in place of raising it.
template <detail::of_kind<detail::kind::distribution> Distribution>
result<std::string> try_draw_threads(const Distribution& d) {
  return detail::picture_of_threads(d.tile(), d.mapping(), dimlit::to_string(d).c_str());
}

/// A distribution's tile as SVG, with each element coloured by the first thread that holds it.
template <detail::of_kind<detail::kind::distribution> Distribution>
[[nodiscard]] std::string draw_threads(const Distribution& d) {
  return dimlit::try_draw_threads(d).value();
}

/// Says what to pass.
template <detail::other_than<detail::kind::distribution> Wrong>
constexpr auto draw_threads(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"draw_threads", detail::kind::distribution, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::distribution> Wrong>
constexpr auto try_draw_threads(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"draw_threads", detail::kind::distribution, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::mapping> Wrong>
constexpr auto draw(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"draw", detail::kind::mapping, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::mapping> Wrong>
constexpr auto try_draw(const Wrong& /*wrong*/) noexcept {
  return refuse(detail::wrong_operand<"draw", detail::kind::mapping, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::mapping> Wrong>
constexpr auto draw_banks(const Wrong& /*wrong*/, detail::number /*element_bytes*/) noexcept {
  return refuse(detail::wrong_operand<"draw_banks", detail::kind::mapping, Wrong>);
}

/// Says what to pass.
template <detail::other_than<detail::kind::mapping> Wrong>
constexpr auto try_draw_banks(const Wrong& /*wrong*/, detail::number /*element_bytes*/) noexcept {
  return refuse(detail::wrong_operand<"draw_banks", detail::kind::mapping, Wrong>);
}

/// Says what to pass.
template <detail::any_operand Tile, detail::any_operand Access>
  requires(!any_shape<Tile> || !detail::own_mapping<Access>)
constexpr auto draw_threads(const Tile& /*tile*/, const Access& /*access*/) noexcept {
  using wrong = detail::type_if<any_shape<Tile>, Access, Tile>;
  constexpr detail::kinds wanted = any_shape<Tile> ? detail::kind::mapping : detail::kind::shape;
  return refuse(detail::wrong_operand<"draw_threads", wanted, wrong>);
}

/// Says what to pass.
template <detail::any_operand Tile, detail::any_operand Access>
  requires(!any_shape<Tile> || !detail::own_mapping<Access>)
constexpr auto try_draw_threads(const Tile& /*tile*/, const Access& /*access*/) noexcept {
  using wrong = detail::type_if<any_shape<Tile>, Access, Tile>;
  constexpr detail::kinds wanted = any_shape<Tile> ? detail::kind::mapping : detail::kind::shape;
  return refuse(detail::wrong_operand<"draw_threads", wanted, wrong>);
}
}  // namespace dimlit
