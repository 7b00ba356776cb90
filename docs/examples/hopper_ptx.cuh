#pragma once
// Hopper's instructions that the example uses. They need `-arch=sm_90a`.
#if defined(__CUDACC__)
#include <cuda.h>

#include <cstdint>

#include "ptx.cuh"

namespace ptx {
/// Which 128 threads this one is among. After the shuffle, the compiler knows that a warp agrees on it.
__device__ __forceinline__ unsigned warpgroup() { return __shfl_sync(~0U, threadIdx.x / 128, 0); }

/// A phase of it ends when so many threads have arrived, and the bytes that they expect have too.
struct barrier {
  std::uint64_t state;

  __device__ __forceinline__ void init(unsigned threads) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(this)), "r"(threads) : "memory");
  }

  __device__ __forceinline__ void arrive() {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(this)) : "memory");
  }

  __device__ __forceinline__ void arrive_and_expect(unsigned bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(this)), "r"(bytes)
                 : "memory");
  }

  /// Waits for the end of the latest phase that is even (0) or odd (1).
  __device__ __forceinline__ void wait(unsigned parity) {
    asm volatile(
        "{ .reg .pred done;\n"
        "again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1;\n"
        "@!done bra again; }" ::"r"(shared_address(this)),
        "r"(parity)
        : "memory");
  }
};

/// Lets the copy engine see what this thread has written to shared memory.
__device__ __forceinline__ void fence_for_engine() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

__device__ __forceinline__ void load_box(void* to, const CUtensorMap& map, int x, int y, barrier& full) {
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];"
               :
               : "r"(shared_address(to)), "l"(&map), "r"(x), "r"(y), "r"(shared_address(&full))
               : "memory");
}

__device__ __forceinline__ void store_box(const void* from, const CUtensorMap& map, int x, int y) {
  asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
               :
               : "l"(&map), "r"(x), "r"(y), "r"(shared_address(from))
               : "memory");
}

/// Waits until the stores have read shared memory.
__device__ __forceinline__ void finish_stores() {
  asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::: "memory");
}

__device__ __forceinline__ void wgmma_fence() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
__device__ __forceinline__ void wgmma_commit() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }

#define PTX_4_SUMS(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define PTX_16_SUMS(i) PTX_4_SUMS(i), PTX_4_SUMS(i + 4), PTX_4_SUMS(i + 8), PTX_4_SUMS(i + 12)
#define PTX_64_SUMS(i) PTX_16_SUMS(i), PTX_16_SUMS(i + 16), PTX_16_SUMS(i + 32), PTX_16_SUMS(i + 48)

/// 128 threads start to add the product of a 64 by 16 and a 16 by 256 matrix to the sums, of which each has 128.
__device__ __forceinline__ void wgmma(float* sums, std::uint64_t a, std::uint64_t b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {"
      "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,"
      "%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,"
      "%44,%45,%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63,%64,%65,"
      "%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82,%83,%84,%85,%86,%87,"
      "%88,%89,%90,%91,%92,%93,%94,%95,%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,"
      "%110,%111,%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"
      "}, %128, %129, 1, 1, 1, 0, 0;"
      : PTX_64_SUMS(0), PTX_64_SUMS(64)
      : "l"(a), "l"(b));
}

/// Waits for all but the latest groups of products. The compiler reads no sum before it.
template <int Pending>
__device__ __forceinline__ void wgmma_wait(float* sums) {
  asm volatile("wgmma.wait_group.sync.aligned %128;" : PTX_64_SUMS(0), PTX_64_SUMS(64) : "n"(Pending) : "memory");
}

#undef PTX_64_SUMS
#undef PTX_16_SUMS
#undef PTX_4_SUMS
}  // namespace ptx
#endif
