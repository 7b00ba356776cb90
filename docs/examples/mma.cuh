#pragma once
#if defined(__CUDACC__)
#include <cuda_fp16.h>

/// A warp adds the product of a 16 by 16 and a 16 by 8 matrix of halves to one of floats. Each thread has 4 pairs of
/// `a`, 2 pairs of `b` and 4 of the sums.
__device__ inline void mma_m16n8k16(float* sums, const __half2* a, const __half2* b) {
  const auto bits = [](const __half2& pair) { return reinterpret_cast<const unsigned&>(pair); };
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(bits(a[0])), "r"(bits(a[1])), "r"(bits(a[2])), "r"(bits(a[3])), "r"(bits(b[0])), "r"(bits(b[1])));
}
#endif
