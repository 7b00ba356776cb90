#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/support/integer.hpp>
#include <dimlit/support/sinks.hpp>
#include <dimlit/syntax/lookalikes.hpp>
#include <dimlit/syntax/style.hpp>
#include <utility>

namespace dimlit::detail {
/// Writes one of a style's texts. As immediates, its characters need no constant in memory, on the host or a device.
template <fixed_string Text>
DIMLIT_DETAIL_INLINE constexpr void put_constant(auto& sink) noexcept {
  if constexpr (constexpr std::size_t size = Text.size(); size != 0) {
    [&]<std::size_t... I>(std::index_sequence<I...>) DIMLIT_DETAIL_INLINE_LAMBDA {
      const char chars[] = {std::integral_constant<char, Text.data()[I]>::value...};
      sink.put(chars, size);
    }(std::make_index_sequence<size>{});
  }
}

constexpr void put_name(auto& sink, const name_ref& name) noexcept {
  if (name.key < first_word_key) {
    sink.put(name ? static_cast<char>(name.key) : '_');
  } else {
    sink.put(name.word, name.key & word_length_bits);
  }
}

template <style Style>
DIMLIT_DETAIL_INLINE constexpr void render_extent(auto& sink, number extent) noexcept {
  constexpr bool has_invalid = !Style.invalid.empty();
  constexpr std::int64_t largest = has_invalid ? Style.max_extent : INT64_MAX;
  if (extent.value >= 0 && extent.value <= largest) [[likely]] {
    sink.put_digits(static_cast<std::uint64_t>(extent.value));
  } else if (extent.value == dynamic && !extent.too_large) {
    put_constant<Style.unknown>(sink);
  } else if constexpr (has_invalid) {
    put_constant<Style.invalid>(sink);
  } else {
    put_number(sink, extent);
  }
}

/// Renders `rank` extents, of which only the first `most` are shown. They need not be valid; `names` may be null.
template <style Style, class Extent>
DIMLIT_DETAIL_INLINE constexpr void render(auto& sink, const Extent* extents, std::size_t rank, const shape_ref* names,
                                           std::size_t most = SIZE_MAX) noexcept {
  if constexpr (constexpr std::size_t limit = Style.max_rank; !Style.too_many.empty()) {
    if (rank > limit) return put_constant<Style.too_many>(sink);
  }
  put_constant<Style.open>(sink);
  const std::size_t shown = rank < most ? rank : most;
  for (std::size_t axis = 0; axis < shown;) {
    if constexpr (Style.names) {
      if (!DIMLIT_DETAIL_IS_NULL(names) && names->keys[axis] != no_name) {
        put_name(sink, names->name(axis));
        sink.put('=');
      }
    }
    render_extent<Style>(sink, extents[axis]);
    if (++axis == rank) break;
    put_constant<Style.separator>(sink);
  }
  if (rank > most) sink.put("...", 3);
  if (rank == 1) put_constant<Style.after_only>(sink);
  put_constant<Style.close>(sink);
}

/// Renders names as text that reads back the same: `NHWC`, `batch, seq` or `SEQ,`.
constexpr void render_layout(auto& sink, const shape_ref& layout) noexcept {
  bool all_letters = true;
  bool all_capitals = true;
  for (std::size_t axis = 0; axis < layout.rank; ++axis) {
    const text_ref name = layout.name(axis).text();
    all_letters = all_letters && name.size == 1;
    for (std::size_t i = 0; i < name.size; ++i) all_capitals = all_capitals && is_capital(name.data[i]);
  }
  for (std::size_t axis = 0; axis < layout.rank; ++axis) {
    if (axis != 0 && !(all_letters && all_capitals)) sink.put(", ", 2);
    put_name(sink, layout.name(axis));
  }
  if (layout.rank != 1 || layout.keys[0] < first_word_key) return;
  if (all_capitals || is_format_tag(layout.name(0).text())) sink.put(',');
}

template <style Style>
DIMLIT_DETAIL_INLINE constexpr void render(auto& sink, const shape_ref& shape) noexcept {
  if (shape.is_layout) {
    render_layout(sink, shape);
  } else {
    render<Style>(sink, shape.extents, shape.rank, &shape);
  }
}
}  // namespace dimlit::detail
