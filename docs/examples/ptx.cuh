#pragma once
// The instructions that the tensor-core examples use. The movers are for the third argument of dimlit::copy.
#if defined(__CUDACC__)
#include <cuda_fp16.h>

#include <type_traits>

namespace ptx {
/// A block's dynamic shared memory.
template <class T>
__device__ __forceinline__ T& shared() {
  extern __shared__ __align__(128) half halves[];
  return *reinterpret_cast<T*>(halves);
}

__device__ __forceinline__ unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// Starts to copy some bytes to 16 of shared memory, with zeros for the rest.
__device__ __forceinline__ void cp_async_bytes(const void* from, void* to, int bytes) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)), "l"(from), "r"(bytes));
}

struct cp_async {
  bool is_wanted = true;  ///< Otherwise all are zeros.

  __device__ __forceinline__ void operator()(const half* from, half* to, std::integral_constant<int, 8> /*width*/,
                                             int inside) const {
    cp_async_bytes(from, to, is_wanted ? 2 * inside : 0);
  }
};

__device__ __forceinline__ void commit() { asm volatile("cp.async.commit_group;"); }

/// Waits for all but the latest groups of copies.
template <int Pending>
__device__ __forceinline__ void wait() {
  asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
}

/// Loads four registers from the rows that a warp's lanes point at.
template <bool Transposes = false>
struct ldmatrix {
  __device__ __forceinline__ void operator()(const half* row, half* registers,
                                             std::integral_constant<int, 8> /*width*/ = {}, int /*inside*/ = 8) const {
    auto* const r = reinterpret_cast<unsigned*>(registers);
    if constexpr (Transposes) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                   : "r"(shared_address(row)));
    } else {
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                   : "r"(shared_address(row)));
    }
  }
};

/// A warp adds the product of a 16 by 16 and a 16 by 8 matrix to the sums. Each thread has 4 sums, 8 of a and 4 of b.
__device__ __forceinline__ void mma(float* sums, const half* left, const half* right) {
  const auto* const a = reinterpret_cast<const unsigned*>(left);
  const auto* const b = reinterpret_cast<const unsigned*>(right);
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}
}  // namespace ptx
#endif
