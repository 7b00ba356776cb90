// Times `copy` beside the better of two plain loops, which know the innermost extent and strides at compile time. One
// goes through the source in order and the other through the target. Each line has a layout, the size of an element,
// the innermost extent, and the ratio of the times.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <dimlit/dimlit.hpp>
#include <numeric>
#include <vector>

#include "timing.hpp"

namespace {
namespace dl = dimlit;
using i64 = std::int64_t;

double best_ratio(auto ours, auto... peers) {
  double our_best = 1e18;
  double their_best = 1e18;
  for (int round = 0; round != 60; ++round) {
    our_best = std::min(our_best, nanoseconds_per_call(2, ours));
    their_best = std::min({their_best, nanoseconds_per_call(2, peers)...});
  }
  return our_best / their_best;
}

/// An image of about 48,000 elements with `C` channels.
template <class T, i64 C>
struct grid {
  i64 height = 48;
  i64 width = 1000 / C;
  std::vector<T> in = std::vector<T>(static_cast<std::size_t>(4 * height * width * (C + 16)));
  std::vector<T> out = in;

  /// `source` and `target` give the offsets of (h, w, c) by hand.
  void time(const char* layout, auto from, auto to, auto source, auto target, auto... more_peers) {
    const auto ours = [&](std::size_t /*round*/) {
      dl::copy(from, to);
      keep(out[0]);
    };
    const auto by_pixels = [&](std::size_t /*round*/) {
      const auto read = source;  // Local copies, which a store cannot change.
      const auto write = target;
      const T* const a = in.data();
      T* const b = out.data();
      for (i64 h = 0, rows = height, columns = width; h < rows; ++h)
        for (i64 w = 0; w < columns; ++w)
          for (i64 c = 0; c < C; ++c) b[write(h, w, c)] = a[read(h, w, c)];
      keep(out[0]);
    };
    const auto by_planes = [&](std::size_t /*round*/) {
      const auto read = source;  // Local copies, which a store cannot change.
      const auto write = target;
      const T* const a = in.data();
      T* const b = out.data();
      for (i64 c = 0, rows = height, columns = width; c < C; ++c)
        for (i64 h = 0; h < rows; ++h)
          for (i64 w = 0; w < columns; ++w) b[write(h, w, c)] = a[read(h, w, c)];
      keep(out[0]);
    };
    std::ranges::fill(out, T{});
    by_pixels(0);
    const std::vector<T> expected = out;
    std::ranges::fill(out, T{});
    ours(0);
    if (out != expected) std::abort();
    std::printf("%s\t%zu\t%d\t%.2f\n", layout, sizeof(T), static_cast<int>(C),
                best_ratio(ours, by_pixels, by_planes, more_peers...));
  }

  void run() {
    keep(height), keep(width);
    std::iota(in.begin(), in.end(), T{});
    const i64 h = height;
    const i64 w = width;
    const dl::shape<dl::formatted<"H, W, C={}", C>> shape{h, w};
    const dl::view from{in, shape};
    const dl::view to{out, shape};
    const auto pixels = [w](i64 y, i64 x, i64 c) { return (y * w + x) * C + c; };
    const auto planes = [h, w](i64 y, i64 x, i64 c) { return (c * h + y) * w + x; };
    const auto blocks = [h, w](i64 y, i64 x, i64 c) { return ((c >> 3) * h * w + y * w + x) * 8 + (c & 7); };

    time("contiguous", from, to, pixels, pixels, [&](std::size_t /*round*/) {
      std::memcpy(out.data(), in.data(), static_cast<std::size_t>(h * w * C) * sizeof(T));
      keep(out[0]);
    });
    time(
        "channels reversed", dl::slice<"C", -1, -C - 1, -1>(from), to,
        [=](i64 y, i64 x, i64 c) { return pixels(y, x, C - 1 - c); }, pixels);
    time(
        "rows mirrored", dl::slice<"W", -1, INT32_MIN, -1>(from), to,
        [=](i64 y, i64 x, i64 c) { return pixels(y, w - 1 - x, c); }, pixels);
    time(
        "a channel dropped", dl::slice<"C", 0, C>(dl::view{in, dl::with_extents<"C">(shape, C + 1)}), to,
        [w](i64 y, i64 x, i64 c) { return (y * w + x) * (C + 1) + c; }, pixels);
    time(
        "every other pixel", dl::slice<"W", 0, INT32_MAX, 2>(dl::view{in, dl::with_extents<"W">(shape, 2 * w)}), to,
        [=](i64 y, i64 x, i64 c) { return pixels(2 * y, 2 * x, c); }, pixels);
    time(
        "pitched", dl::view{in, dl::pitched<"H">(shape, w * C + 24)}, to,
        [=](i64 y, i64 x, i64 c) { return pixels(y, x, c) + 24 * y; }, pixels);
    time("to planes", from, dl::view{out, dl::permute<"CHW">(shape)}, pixels, planes);
    time("from planes", dl::view{in, dl::permute<"CHW">(shape)}, to, planes, pixels);
    const auto blocked = dl::blocked<"C", 8>(dl::permute<"CHW">(shape));
    time("to blocks of 8", from, dl::view{out, blocked}, pixels, blocks);
    time("from blocks of 8 to planes", dl::view{in, blocked}, dl::view{out, dl::permute<"CHW">(shape)}, blocks, planes);
  }
};

template <class T>
void run_sizes() {
  grid<T, 1>{}.run();
  grid<T, 2>{}.run();
  grid<T, 3>{}.run();
  grid<T, 4>{}.run();
  grid<T, 100>{}.run();
}
}  // namespace

int main() {
  run_sizes<std::uint8_t>();
  run_sizes<std::uint16_t>();
  run_sizes<float>();
  run_sizes<double>();
}
