#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/mappings/formats/column_major.hpp>
#include <dimlit/mappings/formats/strided.hpp>
#include <dimlit/mappings/results/gives_any_mapping.hpp>
#include <dimlit/shapes/try_make.hpp>

// The plain mappings of a run-time shape.
namespace dimlit {
namespace detail {
/// Whether a shape has every extent, or is typed.
[[nodiscard]] constexpr bool require_extents(auto& context, const shape_ref& shape) noexcept {
  if (!context.is_tracing() && shape.unknowns_among(shape.rank) != 0) {
    context.fail(errc::unknown_extent) << "a mapping needs every extent, but " << shape << " has a ?";
  }
  return !context.failed();
}

/// Makes a rule that lays out a typed shape give a `dyn_mapping`.
template <class Rule>
struct of_dyn_shape : gives_any_mapping {
  static constexpr const char* name = Rule::name;

  static constexpr void apply(auto& context, auto& out, const shape_ref& shape, const auto&... rest) noexcept {
    if (require_extents(context, shape)) Rule::apply(context, out, shape, rest...);
    append_dimensions(out, names_from{&shape});
  }
};

struct row_major_rule {
  static constexpr const char* name = "packed";

  static constexpr void apply(auto& context, auto& out, const shape_ref& shape) noexcept {
    for (std::size_t axis = 0; axis != shape.rank; ++axis) {
      out.push_plain(shape.extents[axis], count_elements(context, shape, axis + 1, shape.rank));
    }
  }
};

struct listed_strides_rule {
  static constexpr const char* name = "strided";

  static constexpr void apply(auto& context, auto& out, const shape_ref& shape, const auto& strides) noexcept {
    plain_array<input_number, max_rank> given{};
    for (std::size_t axis = 0; axis < std::size(strides) && axis < shape.rank; ++axis) {
      given.at[axis] = {std::data(strides)[axis]};
    }
    strided_rule::apply(context, out, shape, input_number{std::size(strides)}, given);
  }
};
}  // namespace detail

// Each gives a `dyn_mapping`, and fails if the shape has a `?`.

/// A row-major `dyn_mapping` with no gaps. It fails if the shape has a `?`.
template <detail::dynamic_shape S>
[[nodiscard]] constexpr auto packed(const S& s) {
  return detail::run<detail::of_dyn_shape<detail::row_major_rule>>({}, s);
}

/// `packed`, returning its error in place of raising it.
template <detail::dynamic_shape S>
constexpr auto try_packed(const S& s) {
  return detail::try_run<detail::of_dyn_shape<detail::row_major_rule>>(s);
}

/// A `dyn_mapping` with the first dimension fastest. It fails if the shape has a `?`.
template <detail::dynamic_shape S>
[[nodiscard]] constexpr auto column_major(const S& s) {
  return detail::run<detail::of_dyn_shape<detail::column_major_rule>>({}, s);
}

/// `column_major`, returning its error in place of raising it.
template <detail::dynamic_shape S>
constexpr auto try_column_major(const S& s) {
  return detail::try_run<detail::of_dyn_shape<detail::column_major_rule>>(s);
}

/// A `dyn_mapping` with these strides, in elements. It fails if the shape has a `?`.
template <detail::dynamic_shape S, detail::integer_range Strides = detail::number_list>
[[nodiscard]] constexpr auto strided(const S& s, const Strides& strides) {
  return detail::run<detail::of_dyn_shape<detail::listed_strides_rule>>({}, s, strides);
}

/// `strided`, returning its error in place of raising it.
template <detail::dynamic_shape S, detail::integer_range Strides = detail::number_list>
constexpr auto try_strided(const S& s, const Strides& strides) {
  return detail::try_run<detail::of_dyn_shape<detail::listed_strides_rule>>(s, strides);
}
}  // namespace dimlit
