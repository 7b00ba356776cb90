#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/rules/listed_names.hpp>
#include <dimlit/shapes/gives_shape.hpp>

namespace dimlit {
namespace detail {
struct with_extents_rule : gives_shape {
  static constexpr const char* name = "with_extents";

  template <integer_range List>
  static constexpr void apply(auto& context, const shape_ref& shape, text_ref names, const List& extents) noexcept {
    replace(context, shape, names, std::size(extents),
            [&](std::size_t i) { return input_number{std::data(extents)[i]}; });
  }

  template <std::same_as<input_number>... Extents>
  static constexpr void apply(auto& context, const shape_ref& shape, text_ref names,
                              const Extents&... extents) noexcept {
    replace(context, shape, names, sizeof...(extents), [&](std::size_t i) { return nth_input(i, extents...); });
  }

 private:
  template <class Number>
  static constexpr void replace(rule_context<Number>& context, const shape_ref& shape, text_ref names,
                                std::size_t given, auto extent_at) noexcept {
    std::uint8_t order[max_rank]{};
    std::uint8_t count = 0;
    const axis_set listed =
        for_each_listed(context, shape, names, false, [&](std::size_t axis) { order[axis] = count++; });
    if (count != given) {
      context.fail(errc::rank_mismatch) << "got " << counted{given, "extent"} << " for the " << counted{count, "name"}
                                        << " in " << quoted{names, '"'};
      return;
    }
    for (std::size_t axis = 0; axis < shape.rank; ++axis) {
      dimension<Number> next = context.at(shape, axis);
      if (listed.contains(axis)) next.extent = context.extent(extent_at(order[axis]));
      context.append(next);
    }
  }
};
}  // namespace detail

/// New extents for the named dimensions. Each becomes `?`, or static if it is a std::integral_constant.
template <detail::literal Names, any_shape S, detail::integer_like... Extents>
[[nodiscard]] constexpr auto with_extents(const S& s, Extents... extents) {
  return detail::run<detail::with_extents_rule>({}, s, detail::constant<Names>{}, extents...);
}

template <detail::literal Names, any_shape S, detail::integer_like... Extents>
constexpr auto try_with_extents(const S& s, Extents... extents) {
  return detail::try_run<detail::with_extents_rule>(s, detail::constant<Names>{}, extents...);
}

template <any_shape S, detail::integer_like... Extents>
[[nodiscard]] constexpr auto with_extents(const S& s, detail::text_ref names, Extents... extents) {
  return detail::run<detail::with_extents_rule>({}, s, names, extents...);
}

template <any_shape S, detail::integer_like... Extents>
constexpr auto try_with_extents(const S& s, detail::text_ref names, Extents... extents) {
  return detail::try_run<detail::with_extents_rule>(s, names, extents...);
}

template <any_shape S, detail::integer_range Extents = detail::number_list>
[[nodiscard]] constexpr auto with_extents(const S& s, detail::text_ref names, const Extents& extents) {
  return detail::run<detail::with_extents_rule>({}, s, names, extents);
}

template <any_shape S, detail::integer_range Extents = detail::number_list>
constexpr auto try_with_extents(const S& s, detail::text_ref names, const Extents& extents) {
  return detail::try_run<detail::with_extents_rule>(s, names, extents);
}
}  // namespace dimlit
