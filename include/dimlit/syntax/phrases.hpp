#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/axis.hpp>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/dimensions/suggestion.hpp>
#include <dimlit/errors/sentence.hpp>
#include <dimlit/syntax/render.hpp>

// How shapes, names and what can be wrong with them read inside a sentence.
namespace dimlit::detail {
constexpr void put_phrase(auto& sink, const shape_ref& shape) noexcept {
  if (shape.rank == 0) return sink.put("()", 2);
  render<styles::named>(sink, shape);
}

constexpr void put_phrase(auto& sink, const name_ref& name) noexcept { put_phrase(sink, quoted{name.text()}); }

constexpr void put_phrase(auto& sink, const integer_range auto& list) noexcept {
  render<styles::named>(sink, std::data(list), std::size(list), nullptr, default_capacity + 1);
}

struct absent_name {
  const shape_ref& shape;
  text_ref wanted;
  std::size_t fallback = not_found;  ///< The axis to suggest if no name looks alike.

  constexpr void print(auto out) const noexcept {
    out << "no dimension " << quoted{wanted} << " in " << shape;
    const std::size_t alike = suggest_axis(shape, wanted);
    const std::size_t axis = alike != not_found ? alike : fallback;
    if (axis != not_found) out << "; did you mean " << shape.name(axis) << "?";
  }
};

struct absent_position {
  const shape_ref& shape;
  number position;

  constexpr void print(auto out) const noexcept {
    out << "no axis " << position << " in " << shape << ", which has " << counted{shape.rank, "dimension"};
  }
};

/// The error for a name or a position that a shape lacks.
template <class Lazy = void>
[[nodiscard]] constexpr error explain_absent(const shape_ref& shape, const axis_ref& axis) noexcept {
  if (axis.is_name) return say<Lazy>(error{errc::unknown_name}) << absent_name{shape, axis.name};
  return say<Lazy>(error{errc::bad_axis}) << absent_position{shape, axis.position};
}

struct too_many_dimensions {
  std::size_t rank;
  std::size_t limit;

  constexpr void print(auto out) const noexcept {
    out << counted{rank, "dimension"} << " are too many; the limit is " << limit;
  }
};

struct too_many_elements {
  std::int64_t limit;

  constexpr void print(auto out) const noexcept {
    out << " multiply to more than " << limit << ", the limit of the index type";
  }
};
}  // namespace dimlit::detail
