#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/typed/rules/patterns.hpp>
#include <dimlit/views/derived.hpp>

namespace dimlit {
namespace detail {
/// One label of a pattern, or one axis under its ellipsis, in the order of the output.
struct factor {
  std::size_t output_axis;
  std::size_t input_axis;
  std::int64_t extent;         ///< `dynamic` if it is what the given extents leave of its axis.
  std::int64_t given_in_axis;  ///< The product of those.
  std::int64_t given_after;    ///< The product of those that follow it in its axis.
  bool inferred_follows;
  std::size_t input_place;  ///< Counts the factors in the order of the input.
};

/// Calls `visit` with each factor of a pattern that `rearrange_rule` accepts.
constexpr void for_each_factor(text_ref text, text_ref sizes, std::size_t rank, auto visit) noexcept {
  const rearrangement labels{text};
  const std::size_t ellipsis_rank = rank - labels.fixed_rank();
  std::size_t output_axis = 0;
  for (std::size_t item = labels.arrow() + 1; item < labels.count(); item = labels.item_end(item)) {
    for (std::size_t i = item; i < labels.item_end(item); ++i) {
      const bool is_label = labels.is(i, token_kind::label);
      if (!is_label && !labels.is(i, token_kind::ellipsis)) continue;
      const std::size_t origin = labels.origin(i);
      const rearrangement::place from = labels.locate(origin, rank);
      factor next{output_axis, from.axis, dynamic, 1, 1, false, 0};
      for (std::size_t j = 0; j < origin; ++j) {
        next.input_place += labels.is(j, token_kind::label)      ? 1
                            : labels.is(j, token_kind::ellipsis) ? ellipsis_rank
                                                                 : 0;
      }
      for (std::size_t j = from.item; is_label && j < labels.item_end(from.item); ++j) {
        if (!labels.is(j, token_kind::label)) continue;
        const std::int64_t given = given_extent(sizes, labels.name(j));
        if (j == origin) next.extent = given;
        if (given != dynamic) next.given_in_axis *= given;
        if (j > origin && given != dynamic) next.given_after *= given;
        if (j > origin) next.inferred_follows = next.inferred_follows || given == dynamic;
      }
      for (std::size_t k = 0; k < (is_label ? 1 : ellipsis_rank); ++k, ++next.input_axis, ++next.input_place) {
        if (labels.is(item, token_kind::ellipsis)) next.output_axis = output_axis++;
        visit(next);
      }
    }
    if (!labels.is(item, token_kind::ellipsis)) ++output_axis;
  }
}

template <literal Pattern, literal Sizes, class Mapping>
struct rearranged_strides {
  static constexpr const char* name = "rearrange";

  static constexpr std::size_t count = [] {
    std::size_t total = 0;
    for_each_factor(Pattern, Sizes, Mapping::rank(), [&](const factor& /*next*/) { ++total; });
    return total;
  }();

  static constexpr auto factors = [] {
    plain_array<factor, count + 1> all{};
    std::size_t i = 0;
    for_each_factor(Pattern, Sizes, Mapping::rank(), [&](const factor& next) { all.at[i++] = next; });
    return all;
  }();

  /// Factors merge if each one's stride is the span of the next, leaving out extents of 1.
  template <std::size_t Rank>
  static constexpr bool foresee(geometry<Rank>& made, const geometry<Mapping::rank()>& source, const shape_ref& shape,
                                const complaint& complain) noexcept {
    if (source.block_axis != not_found)
      return complain(errc::needs_copy, blocked_dimension{shape, source.block_axis, source.block});
    constexpr auto all = factors;
    const bool is_empty = source.is_empty();
    for (std::size_t axis = 0; axis != Rank; ++axis) made.strides[axis] = 1;
    for (std::size_t end = count, first = 0; end != 0; end = first) {
      const std::size_t axis = all.at[end - 1].output_axis;
      bool are_neighbours = true;
      for (first = end - 1; first != 0 && all.at[first - 1].output_axis == axis; --first) {
        are_neighbours = are_neighbours && all.at[first - 1].input_place + 1 == all.at[first].input_place &&
                         (Mapping::detail_is_packed || all.at[first - 1].input_axis == all.at[first].input_axis);
      }
      made.strides[axis] = stride_of(all.at[end - 1], source);
      if (are_neighbours || is_empty) continue;
      bool is_started = false;
      std::int64_t expected = dynamic;
      for (std::size_t i = end; i-- != first;) {
        const std::int64_t extent = extent_of(all.at[i], source);
        const std::int64_t stride = stride_of(all.at[i], source);
        if (extent == 1) continue;
        if (!is_started) made.strides[axis] = extent == dynamic ? dynamic : stride;
        if (extent != dynamic && stride != dynamic && expected != dynamic && stride != expected) {
          return complain(errc::needs_copy, "merging into axis ", axis, " would need a copy of ", shape,
                          " with strides ", std::span<const std::int64_t>{source.strides, Mapping::rank()});
        }
        is_started = true;
        expected = stride;
        // No stride can equal a span that overflows, and none can be this.
        if (!scale(expected, extent)) expected = INT64_MAX;
      }
    }
    return true;
  }

  template <std::size_t Rank, class View>
  static constexpr bool follow(geometry<Rank>& made, std::int64_t& /*offset*/, const View& source,
                               const complaint& complain) noexcept {
    return foresee(made, source.mapping().detail_geometry(), access::ref(source.shape()), complain);
  }

 private:
  static constexpr std::int64_t inferred(const factor& part, const geometry<Mapping::rank()>& source) noexcept {
    const std::int64_t whole = source.extents[part.input_axis];
    return whole == dynamic ? dynamic : whole / part.given_in_axis;
  }

  static constexpr std::int64_t extent_of(const factor& part, const geometry<Mapping::rank()>& source) noexcept {
    return part.extent != dynamic ? part.extent : inferred(part, source);
  }

  /// A stride that overflows is never used: its factor's extent is 1, or the view is empty.
  static constexpr std::int64_t stride_of(const factor& part, const geometry<Mapping::rank()>& source) noexcept {
    std::int64_t stride = source.strides[part.input_axis];
    const bool fits =
        scale(stride, part.given_after) && (!part.inferred_follows || scale(stride, inferred(part, source)));
    return fits ? stride : 0;
  }
};
}  // namespace detail

/// einops's rearrange without moving data; an error where that cannot be done.
template <detail::literal Pattern, detail::literal Sizes = detail::no_text, any_view View>
[[nodiscard]] constexpr auto rearrange(const View& v) {
  const auto whole =
      detail::run<detail::rearrange_rule>({}, v.shape(), detail::constant<Pattern>{}, detail::constant<Sizes>{});
  return detail::derive<detail::rearranged_strides<Pattern, Sizes, typename View::mapping_type>>({}, v, whole);
}

template <detail::literal Pattern, detail::literal Sizes = detail::no_text, any_view View>
constexpr auto try_rearrange(const View& v) {
  return detail::try_derive<detail::rearranged_strides<Pattern, Sizes, typename View::mapping_type>>(
      v, dimlit::try_rearrange<Pattern, Sizes>(v.shape()));
}
}  // namespace dimlit
