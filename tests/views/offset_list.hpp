#pragma once
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

/// The oracle for views of rank 3: the offset of each element, in row-major order. It knows nothing of strides.
struct offset_list {
  using triple = std::array<std::int64_t, 3>;

  triple extents{};
  std::vector<std::int64_t> offsets;

  offset_list(triple sizes, auto offset_of) : extents(sizes) {
    for_each([&](triple index) { offsets.push_back(offset_of(index)); });
  }

  void for_each(auto visit) const {
    for (std::int64_t a = 0; a < extents[0]; ++a) {
      for (std::int64_t b = 0; b < extents[1]; ++b) {
        for (std::int64_t c = 0; c < extents[2]; ++c) visit(triple{a, b, c});
      }
    }
  }

  [[nodiscard]] std::int64_t at(triple index) const {
    return offsets.at(static_cast<std::size_t>((index[0] * extents[1] + index[1]) * extents[2] + index[2]));
  }

  /// Keeps these positions of one axis.
  [[nodiscard]] offset_list taken(std::size_t axis, const std::vector<std::int64_t>& positions) const {
    triple sizes = extents;
    sizes[axis] = std::ssize(positions);
    return {sizes, [&](triple index) {
              index[axis] = positions[static_cast<std::size_t>(index[axis])];
              return at(index);
            }};
  }

  /// Python's slice.
  [[nodiscard]] offset_list sliced(std::size_t axis, std::int64_t start, std::int64_t stop, std::int64_t step) const {
    const std::int64_t size = extents[axis];
    const auto clamped = [&](std::int64_t bound) {
      return std::clamp<std::int64_t>(bound < 0 ? bound + size : bound, step < 0 ? -1 : 0, step < 0 ? size - 1 : size);
    };
    std::vector<std::int64_t> positions;
    for (std::int64_t i = clamped(start); step < 0 ? i > clamped(stop) : i < clamped(stop); i += step) {
      positions.push_back(i);
    }
    return taken(axis, positions);
  }

  /// Moves the first axis to the end.
  [[nodiscard]] offset_list rotated() const {
    return {{extents[1], extents[2], extents[0]}, [&](triple i) { return at({i[2], i[0], i[1]}); }};
  }

  [[nodiscard]] offset_list stretched(triple sizes) const {
    return {sizes, [&](triple i) { return at({i[0] % extents[0], i[1] % extents[1], i[2] % extents[2]}); }};
  }

  [[nodiscard]] offset_list reshaped(triple sizes) const {
    std::size_t next = 0;
    return {sizes, [&](triple /*index*/) { return offsets.at(next++); }};
  }

  /// Whether every step along an axis moves by a distance that `allows`, given that axis's first step.
  [[nodiscard]] bool every_step(auto allows) const {
    bool holds = true;
    for_each([&](triple index) {
      for (std::size_t axis = 0; axis != 3; ++axis) {
        triple next = index;
        triple unit{};
        unit[axis] = 1;
        if (++next[axis] != extents[axis]) holds = holds && allows(at(next) - at(index), at(unit) - at({}));
      }
    });
    return holds;
  }

  [[nodiscard]] bool has_strides() const {
    return every_step([](std::int64_t distance, std::int64_t first) { return distance == first; });
  }

  [[nodiscard]] bool goes_backwards() const {
    return !every_step([](std::int64_t distance, std::int64_t /*first*/) { return distance >= 0; });
  }
};
