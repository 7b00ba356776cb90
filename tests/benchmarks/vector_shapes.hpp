#pragma once
#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

// Shapes as most programs have them: a vector of extents, with a layout string beside it. They check less than dimlit:
// no names in broadcasting, no repeated names, and no overflow.
namespace vector_shapes {
using shape = std::vector<std::int64_t>;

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
