// Offsets through static mappings: with dimlit, by hand, and if WITH_CUTE is defined, with CuTe. offsets.py counts
// their instructions, for the host and for a GPU.
#include <dimlit/algebra.hpp>

#if defined(WITH_CUTE)
#include <cute/layout.hpp>
#include <cute/swizzle_layout.hpp>
using namespace cute;
#endif

namespace dl = dimlit;

// clang-format off
#if defined(__CUDACC__)
#define OFFSET(name, ...) extern "C" __global__ void name(int* out, const int* in) { \
  [[maybe_unused]] const int i = in[0], j = in[1]; *out = __VA_ARGS__; }
#else
#define OFFSET(name, ...) extern "C" int name([[maybe_unused]] int i, [[maybe_unused]] int j) { return __VA_ARGS__; }
#endif

#define TWINS(name, text, call, ...) \
  OFFSET(dimlit_##name, dl::mapping<text, int>{} call) \
  OFFSET(hand_##name, __VA_ARGS__) \
  static_assert([] { \
    for (int i = 0; i != 8; ++i) for (int j = 0; j != 8; ++j) if (dl::mapping<text, int>{} call != (__VA_ARGS__)) return false; \
    return true; \
  }());

namespace {
constexpr int swizzled(int offset, int mask, int shift) { return offset ^ (offset >> shift & mask); }
constexpr unsigned u(int index) { return static_cast<unsigned>(index); }
}  // namespace

TWINS(nested, "((4, 2), 16):((32, 16), 1)", (i, j), ((i & 3) << 5) + (i >> 2 << 4) + j)
TWINS(blocked, "((16, 4), 49):((1, 784), 16)", (i, j), (i & 15) + (i >> 4) * 784 + (j << 4))
TWINS(thirds, "((3, 5), 8):((40, 8), 1)", (i, j), static_cast<int>(u(i) % 3 * 40 + u(i) / 3 * 8) + j)
TWINS(fragment, "((4, 8), (2, 2, 2)):((32, 1), (16, 8, 128))", (i, j), ((i & 3) << 5) + (i >> 2) + ((j & 1) << 4) + ((j & 2) << 2) + (j >> 2 << 7))
TWINS(flat, "((4, 2), 16):((32, 16), 1)", .flat(i), ((i & 3) << 5) + ((i & 4) << 2) + (i >> 3))
TWINS(swizzled, "Sw<3,3,3> o (8, 64):(64, 1)", (i, j), swizzled((i << 6) + j, 56, 3))
TWINS(swizzled_atoms, "Sw<3,3,3> o ((8, 16), 64):((64, 512), 1)", (i, j), swizzled((i << 6) + j, 56, 3))
TWINS(swizzled_blocks, "Sw<2,3,3> o (128, (32, 2)):(32, (1, 4096))", (i, j), swizzled((i << 5) + (j & 31) + (j >> 5 << 12), 24, 3))

#if defined(WITH_CUTE)
OFFSET(cute_nested, Layout<Shape<Shape<_4, _2>, _16>, Stride<Stride<_32, _16>, _1>>{}(i, j))
OFFSET(cute_blocked, Layout<Shape<Shape<_16, _4>, Int<49>>, Stride<Stride<_1, Int<784>>, _16>>{}(i, j))
OFFSET(cute_thirds, Layout<Shape<Shape<_3, _5>, _8>, Stride<Stride<_40, _8>, _1>>{}(i, j))
OFFSET(cute_fragment, Layout<Shape<Shape<_4, _8>, Shape<_2, _2, _2>>, Stride<Stride<_32, _1>, Stride<_16, _8, _128>>>{}(i, j))
OFFSET(cute_flat, Layout<Shape<Shape<_4, _2>, _16>, Stride<Stride<_32, _16>, _1>>{}(i))
OFFSET(cute_swizzled, composition(Swizzle<3, 3, 3>{}, Layout<Shape<_8, _64>, Stride<_64, _1>>{})(i, j))
OFFSET(cute_swizzled_atoms, composition(Swizzle<3, 3, 3>{}, Layout<Shape<Shape<_8, _16>, _64>, Stride<Stride<_64, _512>, _1>>{})(i, j))
OFFSET(cute_swizzled_blocks, composition(Swizzle<2, 3, 3>{}, Layout<Shape<_128, Shape<_32, _2>>, Stride<_32, Stride<_1, _4096>>>{})(i, j))
#endif
// clang-format on
