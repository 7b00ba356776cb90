#pragma once
#include <cstddef>
#include <cstdint>
#include <dimlit/views/composite/composite_view.hpp>

namespace dimlit {
namespace detail {
inline constexpr std::int64_t max_vector_bytes = 16;

/// A number, or for a `?` what it is a multiple of.
[[nodiscard]] constexpr std::int64_t or_multiple(std::int64_t value, bool is_known, std::int64_t multiple) noexcept {
  return is_known ? value : multiple;
}

/// The longest runs along the last dimension, up to `most`, that are contiguous and start on a multiple of their
/// length, leaving out the origin and the swizzle. If it `may_end_early`, a `?` extent may cut the last run short.
[[nodiscard]] constexpr std::int64_t run_length(const mapping_ref& m, std::int64_t most, bool may_end_early) noexcept {
  if (m.rank == 0 || m.is_foreign) return 1;
  const std::size_t last = m.rank - 1;
  const std::int64_t size = m.extents[last];
  std::int64_t width = size >= 0 ? power_of_two_in(size, most) : most;
  std::int64_t contiguous = 1;
  bool has_ended = false;
  for (const mode* next = m.modes; next != m.modes + m.mode_count; ++next) {
    if (next->extent == 1) continue;
    if (next->axis == last && !has_ended && next->stride == contiguous) {
      contiguous *= or_multiple(next->extent, next->extent >= 0, next->extent_multiple);
      has_ended = next->extent < 0 && !next->is_last;
      const bool is_cut = next->is_last && size < 0 && !may_end_early;
      if (has_ended || is_cut) width = power_of_two_in(next->is_padded ? 1 : contiguous, width);
      continue;
    }
    if (next->axis == last) {
      has_ended = true;
      width = power_of_two_in(next->is_padded && size < 0 && !may_end_early ? 1 : contiguous, width);
    }
    const std::int64_t promised = m.is_packed ? larger<std::int64_t>(size, 1) : next->stride_multiple;
    width = power_of_two_in(or_multiple(next->stride, next->stride != dynamic, promised), width);
  }
  return width;
}

/// How many elements of a type one vector can hold. Only those that are copied as bytes make vectors.
template <class T>
[[nodiscard]] constexpr std::int64_t most_in_vector() noexcept {
  if constexpr (!has_address<typename elements<T>::data>) {
    return 1;
  } else {
    constexpr auto bits = static_cast<std::int64_t>(elements<T>::bits);
    constexpr bool is_plain = std::is_trivially_copyable_v<typename elements<T>::unit> && !std::is_volatile_v<T>;
    return is_plain && 8 * max_vector_bytes % bits == 0 ? 8 * max_vector_bytes / bits : 1;
  }
}

/// A run of less than a byte has no address.
template <class T>
[[nodiscard]] constexpr std::int64_t in_whole_bytes(std::int64_t width) noexcept {
  return width * static_cast<std::int64_t>(elements<T>::bits) < 8 ? 1 : width;
}

/// What the type of a view proves.
template <class View>
[[nodiscard]] constexpr std::int64_t proved_width([[maybe_unused]] bool may_end_early) noexcept {
  if constexpr (!typed_mapping<typename View::mapping_type> || !has_address<decltype(std::declval<View&>().data())>) {
    return 1;
  } else {
    using element = elements_of<View>;
    const auto m = mapping_access<typename View::mapping_type>::pattern();
    const auto aligned_elements = static_cast<std::int64_t>(8 * alignment_of<View> / elements<element>::bits);
    std::int64_t width = smaller(most_in_vector<element>(), larger<std::int64_t>(aligned_elements, 1));
    width = power_of_two_in(or_multiple(m.origin, m.origin != dynamic, m.origin_multiple), width);
    if (m.swizzle.is_on()) width = smaller(width, std::int64_t{1} << m.swizzle.base);
    return in_whole_bytes<element>(run_length(m, width, may_end_early));
  }
}

/// Whether each run of a mapping is contiguous, and starts `first` past a multiple of its length.
template <class Mapping>
[[nodiscard]] constexpr bool has_runs_of(const Mapping& m, std::int64_t length, std::int64_t width,
                                         std::int64_t first) {
  const std::int64_t rows = static_cast<std::int64_t>(m.size()) / length;
  for (std::int64_t i = 0; i != rows * length; ++i) {
    const std::int64_t place = i / rows % width;
    const auto start = static_cast<std::int64_t>(m.flat(i - place * rows));
    if (((start & (width - 1)) + first) % width != 0 || static_cast<std::int64_t>(m.flat(i)) - place != start)
      return false;
  }
  return true;
}

template <class View>
[[nodiscard]] constexpr std::int64_t width_of_values([[maybe_unused]] const View& v) {
  if constexpr (!own_mapping<typename View::mapping_type> || !has_address<decltype(v.data())>) {
    return 1;
  } else {
    using element = elements_of<View>;
    constexpr auto bits = static_cast<std::int64_t>(elements<element>::bits);
    const auto& mapping = v.mapping();
    const auto m = argument<typename View::mapping_type>::lower(mapping);
    const std::int64_t past = detail::bits_past(v.data(), max_vector_bytes);
    if (m.rank == 0 || v.size() == 0 || past % bits != 0) return 1;
    std::int64_t most = most_in_vector<element>();
    // A constant's address is as aligned as its type says.
    if (DIMLIT_DETAIL_IS_CONSTANT_EVALUATED())
      most = smaller(most, larger<std::int64_t>(std::int64_t{8 * alignment_of<View>} / bits, 1));
    if (!m.swizzle.is_on())
      return in_whole_bytes<element>(run_length(m, power_of_two_in(m.origin % most + past / bits, most), false));
    // Whether a swizzle splits a run depends on the bits that the offsets really have.
    std::int64_t width = power_of_two_in(m.extents[m.rank - 1], most);
    while (width > 1 && !detail::has_runs_of(mapping, m.extents[m.rank - 1], width, past / bits)) width /= 2;
    return in_whole_bytes<element>(width);
  }
}

template <class View>
concept has_vector_width = of_kind<View, kind::view | kind::composite_view>;
}  // namespace detail

/// The most elements that the type of a view proves can be moved at once along its last dimension.
template <detail::has_vector_width View>
inline constexpr int vector_width_v = static_cast<int>(detail::proved_width<std::remove_cvref_t<View>>(false));

/// The most elements, a power of two in up to 16 bytes, for which every run of so many along the last dimension is
/// contiguous and aligned. It looks at the values.
template <detail::any_operand View>
[[nodiscard]] constexpr auto vector_width([[maybe_unused]] const View& v) {
  if constexpr (detail::has_vector_width<View>) {
    return static_cast<int>(detail::width_of_values(v));
  } else {
    return refuse(detail::wrong_operand < "vector_width", detail::kind::view | detail::kind::composite_view, View >);
  }
}
}  // namespace dimlit
