// Copies between aligned views, each beside the same with hand-written vectors. vector_copies.py compares them.
#include <cstddef>
#include <cstdint>
#include <dimlit/algebra.hpp>
#include <dimlit/vectors.hpp>

#if defined(__CUDACC__)
#define COPY extern "C" __global__ void
#else
#define COPY extern "C" void
#endif

namespace dl = dimlit;
using half = std::int16_t;

template <class T, class Shape>
using rows = dl::aligned_view<T, Shape>;
using row = dl::shape<"K=8", int>;
using block = dl::shape<"M=4, K=8", int>;
using square = dl::shape<"I=4, J=4", int>;
using ragged = dl::shape<"M, K", int>;

// NOLINTNEXTLINE(misc-use-internal-linkage): functions that take it must be kept
struct alignas(16) vector {
  std::uint32_t words[4];
};

COPY ours_row(rows<const half, row> from, rows<half, row> to) { dl::copy(from, to); }
COPY hand_row(const vector* from, vector* to) { *to = *from; }

COPY ours_floats(rows<const float, square> from, rows<float, square> to) { dl::copy(from, to); }
COPY hand_floats(const vector* from, std::ptrdiff_t from_pitch, vector* to, std::ptrdiff_t to_pitch) {
  for (int i = 0; i != 4; ++i) to[i * to_pitch] = from[i * from_pitch];
}

COPY ours_tile(rows<const half, ragged> from, rows<half, block> to, int i, int j) {
  dl::copy(dl::whole_tile<"M=4, K=8">(dl::unchecked, from, i, j), to);
}
COPY hand_tile(const vector* from, std::ptrdiff_t from_pitch, vector* to, std::ptrdiff_t to_pitch, int i, int j) {
  for (int m = 0; m != 4; ++m) to[m * to_pitch] = from[(4 * i + m) * from_pitch + j];
}
