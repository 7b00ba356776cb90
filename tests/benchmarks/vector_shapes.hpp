#pragma once
#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Shapes as most programs have them: a vector of extents, with a layout string or a vector of names beside it. They
// check less than dimlit: no names in broadcasting, no repeated names, and no overflow.
namespace vector_shapes {
using shape = std::vector<std::int64_t>;
using names = std::vector<std::string>;

inline shape permute(const shape& from, std::string_view layout, std::string_view order) {
  if (order.size() != from.size()) throw std::invalid_argument{"rank"};
  shape out(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t axis = layout.find(order[i]);
    if (axis == std::string_view::npos) throw std::invalid_argument{"name"};
    out[i] = from[axis];
  }
  return out;
}

inline std::int64_t extent_of(const shape& from, const names& layout, std::string_view name) {
  const auto found = std::find(layout.begin(), layout.end(), name);
  if (found == layout.end()) throw std::invalid_argument{"name"};
  return from[static_cast<std::size_t>(found - layout.begin())];
}

inline shape permute(const shape& from, const names& layout, const names& order) {
  if (order.size() != from.size()) throw std::invalid_argument{"rank"};
  shape out(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) out[i] = extent_of(from, layout, order[i]);
  return out;
}

/// The order is words with commas between.
inline shape permute(const shape& from, const names& layout, std::string_view order) {
  shape out(from.size());
  for (std::int64_t& extent : out) {
    while (order.starts_with(',') || order.starts_with(' ')) order.remove_prefix(1);
    const std::string_view word = order.substr(0, order.find(','));
    extent = extent_of(from, layout, word);
    order.remove_prefix(word.size());
  }
  if (!order.empty()) throw std::invalid_argument{"rank"};
  return out;
}

/// Broadcasts all but the last `skipped` dimensions.
inline shape broadcast(const shape& a, const shape& b, std::size_t skipped = 0) {
  shape out(std::max(a.size(), b.size()));
  for (std::size_t back = skipped + 1; back <= out.size(); ++back) {
    const std::int64_t x = back <= a.size() ? a[a.size() - back] : 1;
    const std::int64_t y = back <= b.size() ? b[b.size() - back] : 1;
    if (x != y && x != 1 && y != 1) throw std::invalid_argument{"extent"};
    out[out.size() - back] = x == 1 ? y : x;
  }
  return out;
}

inline shape matmul(const shape& a, const shape& b) {
  if (a.size() < 2 || b.size() < 2 || a.back() != b[b.size() - 2]) throw std::invalid_argument{"extent"};
  shape out = broadcast(a, b, 2);
  out[out.size() - 2] = a[a.size() - 2];
  out.back() = b.back();
  return out;
}
}  // namespace vector_shapes
