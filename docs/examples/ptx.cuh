#pragma once
// The instructions that the tensor-core examples use. The movers are for the third argument of dimlit::copy.
#if defined(__CUDACC__)
#include <cuda_fp16.h>

#include <type_traits>

namespace ptx {
/// A block's dynamic shared memory.
template <class T>
__device__ __forceinline__ T& shared() {
  extern __shared__ __align__(1024) half halves[];
  return *reinterpret_cast<T*>(halves);
}

__device__ __forceinline__ unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// Starts to copy some bytes to 4, 8 or 16 of shared memory, with zeros for the rest.
template <int Size = 16>
__device__ __forceinline__ void cp_async_bytes(const void* from, void* to, int bytes) {
  if constexpr (Size == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)), "l"(from), "r"(bytes));
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %3, %2;" ::"r"(shared_address(to)), "l"(from), "r"(bytes),
                 "n"(Size));
  }
}

struct cp_async {
  bool is_wanted = true;  ///< Otherwise all are zeros.

  template <class T, int Width>
  __device__ __forceinline__ void operator()(const T* from, T* to, std::integral_constant<int, Width> /*width*/,
                                             int inside) const {
    cp_async_bytes<Width * sizeof(T)>(from, to, is_wanted ? int{sizeof(T)} * inside : 0);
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
  template <class T>
  __device__ __forceinline__ void operator()(const T* row, T* registers,
                                             std::integral_constant<int, 16 / sizeof(T)> /*width*/ = {},
                                             int /*inside*/ = 0) const {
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

#define PTX_MMA(form, sum)                                                                       \
  const auto* const a = reinterpret_cast<const unsigned*>(left);                                 \
  const auto* const b = reinterpret_cast<const unsigned*>(right);                                \
  asm volatile("mma.sync.aligned." form " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
               : sum(sums[0]), sum(sums[1]), sum(sums[2]), sum(sums[3])                          \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))

/// A warp adds the product of 16 rows and 8 columns, each of 32 bytes, to the sums. Each thread has 4 sums, 4 registers
/// of a and 2 of b.
__device__ __forceinline__ void mma(float* sums, const half* left, const half* right) {
  PTX_MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
}

__device__ __forceinline__ void mma(int* sums, const signed char* left, const signed char* right) {
  PTX_MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r");
}

/// It reads each float as TF32, which has 10 bits after the point.
__device__ __forceinline__ void mma(float* sums, const float* left, const float* right) {
  PTX_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f");
}

#undef PTX_MMA
}  // namespace ptx
#endif
