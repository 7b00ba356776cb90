#include "twins.hpp"

#include <utility>

#include "../../docs/examples/normalise.hpp"
#include "../../docs/examples/tiled_gemm.hpp"

namespace {
i64 at_least_one(i64 extent) { return extent > 1 ? extent : 1; }
}  // namespace

Batch dimlit_construct(i64 n) { return Batch{n}; }
i64 hand_construct(i64 n) {
  if (n < 0 || n > INT64_MAX / (i64{224} * 224 * 3)) fail(n);
  return n;
}

i64 dimlit_lookup(const Image& s) { return s["H"] + s["C"]; }
i64 hand_lookup(const three& s) { return s.h + 3; }

dl::shape<"W=?, C=3, N=?, H=?"> dimlit_permute(const Image& s) { return dl::permute<"WCNH">(s); }
three hand_permute(const three& s) { return {s.w, s.n, s.h}; }

i64 dimlit_size(const Image& s) { return s.size(); }
i64 hand_size(const three& s) { return s.n * s.h * s.w * 3; }

i64 dimlit_offset(const Image& s, i64 n, i64 h, i64 w, i64 c) {
  return dl::packed(s)(dl::at<"C">(c), dl::at<"N">(n), dl::at<"H">(h), dl::at<"W">(w));
}
i64 hand_offset(const three& s, i64 n, i64 h, i64 w, i64 c) { return ((n * s.h + h) * s.w + w) * 3 + c; }

dl::shape<"N=?, F=4096"> dimlit_matmul(Matrix a, dl::shape<"K=?, F=4096"> b) { return dl::matmul(a, b); }
i64 hand_matmul(two a, i64 k) {
  if (a.c != k || a.n > INT64_MAX / 4096) fail(a.n, a.c, k);
  return a.n;
}

Matrix dimlit_broadcast(Matrix a, Matrix b) { return dl::broadcast(a, b); }
two hand_broadcast(two a, two b) {
  const two out{a.n == 1 ? b.n : a.n, a.c == 1 ? b.c : a.c};
  i64 size = 0;
  if ((a.n != b.n && a.n != 1 && b.n != 1) || (a.c != b.c && a.c != 1 && b.c != 1) ||
      __builtin_mul_overflow(at_least_one(out.n), at_least_one(out.c), &size)) {
    fail(a.n, a.c, b.n, b.c);
  }
  return out;
}

dl::shape<"N=?, H=?, W=?, C=64"> dimlit_conv(const Image& s) {
  return dl::conv<dl::window{.stride = 2, .pad_before = 3, .pad_after = 3}>(s, dl::shape<"O=64, I=3, H=7, W=7">{});
}
three hand_conv(const three& s) {
  if (s.h + 6 < 7 || s.w + 6 < 7) fail(s.n, s.h, s.w);
  const three out{s.n, (s.h + 6 - 7) / 2 + 1, (s.w + 6 - 7) / 2 + 1};
  i64 size = 0;
  if (__builtin_mul_overflow(at_least_one(out.n), out.h, &size) || __builtin_mul_overflow(size, out.w, &size) ||
      size > INT64_MAX / 64) {
    fail(s.n, s.h, s.w);
  }
  return out;
}

Fresh dimlit_symbolic_broadcast(Fresh a, Fresh b) { return dl::broadcast(a, b); }
two hand_symbolic_broadcast(two a, two b) {
  if (a.n != b.n || a.c != b.c) fail(a.n, a.c, b.n, b.c);
  return a;
}

Even dimlit_symbolic_split(Fresh a) { return dl::split<"S", 2>(a); }
two hand_symbolic_split(two a) {
  if (a.c % 2 != 0) fail(a.n, a.c);
  return a;
}

// The result is larger than either operand, so its size is checked too.
Keys dimlit_symbolic_concat(const Cache& a, const Fresh& b) { return dl::concat<"S">(a, b); }
three hand_symbolic_concat(const two& a, const two& b) {
  i64 size = 0;
  if (a.n != b.n || __builtin_mul_overflow(a.n, a.c + b.c, &size) || size > INT64_MAX / 64) fail(a.n, a.c, b.n, b.c);
  return {a.n, a.c, b.c};
}

i64 dimlit_symbolic_flatten(Fresh a) { return dl::flatten<0, 1>(a)[0]; }
i64 hand_symbolic_flatten(two a) { return a.n * a.c; }

const char* dimlit_text() { return dl::text<Batch>.c_str(); }
const char* hand_text() { return "(N=?, H=224, W=224, C=3)"; }

void dimlit_kernel_normalise_nhwc(pixels p, Image s) {
  normalise(dl::view{p.in, s}, dl::view{p.out, s}, p.mean, p.scale);
}
void hand_kernel_normalise_nhwc(pixels p, three s) {
  for (i64 n = 0; n < s.n; ++n)
    for (i64 h = 0; h < s.h; ++h)
      for (i64 w = 0; w < s.w; ++w)
        for (i64 c = 0; c < 3; ++c) {
          const i64 at = ((n * s.h + h) * s.w + w) * 3 + c;
          p.out[at] = (p.in[at] - p.mean[c]) * p.scale[c];
        }
}

void dimlit_kernel_normalise_nchw(pixels p, Image s) {
  const auto planar = dl::permute<"NCHW">(s);
  normalise(dl::view{p.in, planar}, dl::view{p.out, planar}, p.mean, p.scale);
}
void hand_kernel_normalise_nchw(pixels p, three s) {
  for (i64 n = 0; n < s.n; ++n)
    for (i64 c = 0; c < 3; ++c)
      for (i64 h = 0; h < s.h; ++h)
        for (i64 w = 0; w < s.w; ++w) {
          const i64 at = ((n * 3 + c) * s.h + h) * s.w + w;
          p.out[at] = (p.in[at] - p.mean[c]) * p.scale[c];
        }
}

void dimlit_kernel_normalise_blocked(pixels p, Deep s) {
  const auto blocks = dl::blocked<"C", 16>(s);
  normalise(dl::view{p.in, blocks}, dl::view{p.out, blocks}, p.mean, p.scale);
}
void hand_kernel_normalise_blocked(pixels p, three s) {
  for (i64 n = 0; n < s.n; ++n)
    for (i64 c = 0; c < 20; ++c)
      for (i64 h = 0; h < s.h; ++h)
        for (i64 w = 0; w < s.w; ++w) {
          const i64 at = (((n * 2 + c / 16) * s.h + h) * s.w + w) * 16 + c % 16;
          p.out[at] = (p.in[at] - p.mean[c]) * p.scale[c];
        }
}

void dimlit_kernel_gemm(const float* a, const float* b, float* c, i64 inner) {
  tiled_gemm(dl::view{a, dl::shape<"M=64, K=?">{inner}}, dl::view{b, dl::shape<"K=?, N=64">{inner}},
             dl::view{c, dl::shape<"M=64, N=64">{}});
}
void hand_kernel_gemm(const float* a, const float* b, float* c, i64 inner) {
  for (i64 row = 0; row < 64; row += 4) {
    for (i64 column = 0; column < 64; column += 8) {
      float sums[4 * 8]{};
      for (i64 k = 0; k < inner; ++k) {
#pragma GCC unroll 4
        for (i64 m = 0; m < 4; ++m)
#pragma GCC unroll 8
          for (i64 n = 0; n < 8; ++n) sums[m * 8 + n] += a[(row + m) * inner + k] * b[k * 64 + column + n];
      }
#pragma GCC unroll 4
      for (i64 m = 0; m < 4; ++m)
#pragma GCC unroll 8
        for (i64 n = 0; n < 8; ++n) c[(row + m) * 64 + column + n] = sums[m * 8 + n];
    }
  }
}

void dimlit_copy_small(const float* from, float* to) {
  dl::copy(dl::view{from, dl::shape<"M=2, N=3">{}}, dl::view{to, dl::shape<"N=3, M=2">{}});
}
void hand_copy_small(const float* from, float* to) {
  to[0] = from[0];
  to[1] = from[3];
  to[2] = from[1];
  to[3] = from[4];
  to[4] = from[2];
  to[5] = from[5];
}
