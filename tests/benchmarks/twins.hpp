#pragma once
#include <cstdint>
#include <dimlit/symbolic.hpp>

// Each job twice: with dimlit, and by hand with the same checks. They are compiled apart from their caller, so that the
// optimiser knows nothing of the values.
namespace dl = dimlit;
using i64 = std::int64_t;

using Image = dl::shape<"N=?, H=?, W=?, C=3">;
using Batch = dl::shape<"N=?, H=224, W=224, C=3">;
using Matrix = dl::shape<"N=?, C=?">;
using Deep = dl::shape<"N=?, C=20, H=?, W=?">;
using Cache = dl::symbolic<"B=batch, S=past, D=64 where past >= 0">;
using Fresh = dl::symbolic<"B=batch, S=seq, D=64">;
using Keys = dl::symbolic<"B=batch, S=past + seq, D=64 where past >= 0">;
using Even = dl::symbolic<"B=batch, S=seq//2, D=64 where seq % 2 == 0">;

struct two {
  i64 n, c;
};
struct three {
  i64 n, h, w;
};

/// A failed check by hand, which like dimlit's gets the values for its message.
[[noreturn, gnu::cold]] void fail(i64 a);
[[noreturn, gnu::cold]] void fail(i64 a, i64 b);
[[noreturn, gnu::cold]] void fail(i64 a, i64 b, i64 c);
[[noreturn, gnu::cold]] void fail(i64 a, i64 b, i64 c, i64 d);

Batch dimlit_construct(i64 n);
i64 hand_construct(i64 n);
i64 dimlit_lookup(const Image& s);
i64 hand_lookup(const three& s);
dl::shape<"W=?, C=3, N=?, H=?"> dimlit_permute(const Image& s);
three hand_permute(const three& s);
i64 dimlit_size(const Image& s);
i64 hand_size(const three& s);
i64 dimlit_offset(const Image& s, i64 n, i64 h, i64 w, i64 c);
i64 hand_offset(const three& s, i64 n, i64 h, i64 w, i64 c);
dl::shape<"N=?, F=4096"> dimlit_matmul(Matrix a, dl::shape<"K=?, F=4096"> b);
i64 hand_matmul(two a, i64 k);
Matrix dimlit_broadcast(Matrix a, Matrix b);
two hand_broadcast(two a, two b);
dl::shape<"N=?, H=?, W=?, C=64"> dimlit_conv(const Image& s);
three hand_conv(const three& s);
Fresh dimlit_symbolic_broadcast(Fresh a, Fresh b);
two hand_symbolic_broadcast(two a, two b);
Even dimlit_symbolic_split(Fresh a);
two hand_symbolic_split(two a);
Keys dimlit_symbolic_concat(const Cache& a, const Fresh& b);
three hand_symbolic_concat(const two& a, const two& b);
i64 dimlit_symbolic_flatten(Fresh a);
i64 hand_symbolic_flatten(two a);
const char* dimlit_text();
const char* hand_text();

struct pixels {
  const float* in;
  float* out;
  const float* mean;
  const float* scale;
};

void dimlit_kernel_normalise_nhwc(pixels p, Image s);
void hand_kernel_normalise_nhwc(pixels p, three s);
void dimlit_kernel_normalise_nchw(pixels p, Image s);
void hand_kernel_normalise_nchw(pixels p, three s);
void dimlit_kernel_normalise_blocked(pixels p, Deep s);
void hand_kernel_normalise_blocked(pixels p, three s);
void dimlit_copy_small(const float* from, float* to);
void hand_copy_small(const float* from, float* to);

/// A decoder layer of 8 heads of 16, 2 of them for keys and values, and a hidden size of 352.
struct decoder_memory {
  const float* weights;
  float* x;
  float* keys;
  float* values;
  float* scores;
};

void dimlit_kernel_decoder(decoder_memory memory, i64 length);
void hand_kernel_decoder(decoder_memory memory, i64 length);
void dimlit_kernel_gemm(const float* a, const float* b, float* c, i64 inner);
void hand_kernel_gemm(const float* a, const float* b, float* c, i64 inner);
