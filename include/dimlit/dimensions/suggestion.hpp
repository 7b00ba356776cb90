#pragma once
#include <cstddef>
#include <dimlit/dimensions/shape_ref.hpp>
#include <dimlit/support/text_ref.hpp>

namespace dimlit::detail {
/// Whether the texts differ, ignoring case, by at most one added, dropped, changed or swapped character.
[[nodiscard]] constexpr bool is_near_miss(text_ref a, text_ref b) noexcept {
  const auto same = [&](std::size_t i, std::size_t j) { return (a.data[i] | 0x20) == (b.data[j] | 0x20); };
  const std::size_t shorter = a.size < b.size ? a.size : b.size;
  const std::size_t longer = a.size + b.size - shorter;
  std::size_t head = 0;
  std::size_t tail = 0;
  while (head < shorter && same(head, head)) ++head;
  while (head + tail < shorter && same(a.size - 1 - tail, b.size - 1 - tail)) ++tail;
  const std::size_t differing = longer - head - tail;
  if (head + tail == 0) return a.size == 2 && b.size == 2 && same(0, 1) && same(1, 0);
  return differing <= 1 || (differing == 2 && a.size == b.size && same(head, head + 1) && same(head + 1, head));
}

/// The axis whose name was most likely meant by `wanted`.
[[nodiscard]] constexpr std::size_t suggest_axis(const shape_ref& shape, text_ref wanted) noexcept {
  std::size_t best = not_found;
  int best_score = 0;
  for (std::size_t axis = 0; axis < shape.rank && wanted.size != 0; ++axis) {
    const text_ref name = shape.name(axis).text();
    if (name.size == 0) continue;
    std::size_t common = 0;
    while (common < name.size && common < wanted.size && (name.data[common] | 0x20) == (wanted.data[common] | 0x20)) {
      ++common;
    }
    const bool abbreviates = common == name.size || common == wanted.size;
    const int score = abbreviates && name.size == wanted.size ? 3
                      : is_near_miss(name, wanted)            ? 2
                      : abbreviates                           ? 1
                                                              : 0;
    if (score > best_score) {
      best = axis;
      best_score = score;
    }
  }
  return best;
}
}  // namespace dimlit::detail
