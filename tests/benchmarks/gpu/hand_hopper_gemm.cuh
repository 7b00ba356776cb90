#pragma once
#include <cuda_runtime_api.h>

#include "../../../docs/examples/hopper_ptx.cuh"
#include "gemm_arguments.cuh"

// It has the short casts and the int arithmetic that such kernels have.
// NOLINTBEGIN(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
namespace hand_hopper_gemm {
struct alignas(1024) shared {
  half in[4][(128 + 256) * 64];
  ptx::barrier full[4], empty[4];
};

struct arguments {
  CUtensorMap a, b, c;
  unsigned steps;
};

inline CUtensorMap encode(const half* data, cuuint64_t rows, cuuint64_t columns, cuuint64_t pitch,
                          cuuint32_t box_rows) {
  const cuuint64_t extents[] = {columns, rows}, strides[] = {2 * pitch};
  const cuuint32_t box[] = {64, box_rows}, steps[] = {1, 1};
  void* function = nullptr;
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault, nullptr);
  CUtensorMap map{};
  ((decltype(&cuTensorMapEncodeTiled))function)(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, (void*)data, extents, strides,
                                                box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                                                CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}

inline arguments prepare(gemm_arguments p) {
  return {encode(p.a, p.rows, p.inner, p.lda, 128), encode(p.b, p.columns, p.inner, p.ldb, 256),
          encode(p.c, p.rows, p.columns, p.ldc, 128), (p.inner + 63U) / 64};
}

__global__ void __launch_bounds__(288) kernel(const __grid_constant__ arguments p) {
  auto& smem = ptx::shared<shared>();
  if (threadIdx.x < 4) smem.full[threadIdx.x].init(1), smem.empty[threadIdx.x].init(8);
  ptx::fence_for_engine(), __syncthreads();
  float sums[128] = {};
  if (const unsigned group = ptx::warpgroup(); group < 2) {
    const std::uint64_t layout = 0x4000004000000000;
    const unsigned first = ptx::shared_address(smem.in) % 0x40000 / 16 + 0x10000;
#pragma unroll 1
    for (unsigned step = 0; step < p.steps; ++step) {
      const unsigned stage = step % 4;
      smem.full[stage].wait(step / 4 % 2);
      ptx::wgmma_fence();
#pragma unroll
      for (int k = 0; k < 4; ++k)
        ptx::wgmma(sums, layout | (first + stage * 3072 + group * 512 + 2 * k),
                   layout | (first + stage * 3072 + 1024 + 2 * k));
      ptx::wgmma_commit(), ptx::wgmma_wait<1>(sums);
      if (step != 0 && threadIdx.x % 32 == 0) smem.empty[(step - 1) % 4].arrive();
    }
    ptx::wgmma_wait<0>(sums);
  } else if (threadIdx.x == 256) {
#pragma unroll 1
    for (unsigned step = 0; step < p.steps; ++step) {
      const unsigned stage = step % 4;
      if (step >= 4) smem.empty[stage].wait((step / 4 - 1) % 2);
      smem.full[stage].arrive_and_expect(49152);
      ptx::load_box(smem.in[stage], p.a, step * 64, blockIdx.y * 128, smem.full[stage]);
      ptx::load_box(smem.in[stage] + 8192, p.b, step * 64, blockIdx.x * 256, smem.full[stage]);
    }
  }
  __syncthreads();
  if (threadIdx.x < 256) {
    const int lane = threadIdx.x % 32, row = threadIdx.x / 32 * 16 + lane / 4;
#pragma unroll
    for (int i = 0; i < 64; ++i) {
      half* const to =
          (half*)smem.in + i / 16 * 8192 + (row + i % 2 * 8) * 64 + ((i / 2 % 8 ^ lane / 4) << 3) + lane % 4 * 2;
      *(half2*)to = __floats2half2_rn(sums[2 * i], sums[2 * i + 1]);
    }
  }
  ptx::fence_for_engine(), __syncthreads();
  if (threadIdx.x != 0) return;
  for (int i = 0; i < 4; ++i)
    ptx::store_box((half*)smem.in + i * 8192, p.c, blockIdx.x * 256 + i * 64, blockIdx.y * 128);
  ptx::finish_stores();
}
}  // namespace hand_hopper_gemm
// NOLINTEND(bugprone-narrowing-conversions, bugprone-implicit-widening-*, modernize-avoid-c-style-cast)
