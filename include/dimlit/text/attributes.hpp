#pragma once

#define DIMLIT_DETAIL_INLINE __attribute__((always_inline))
#define DIMLIT_DETAIL_OUTLINE __attribute__((noinline))
#define DIMLIT_DETAIL_COLD __attribute__((cold, noinline))

// Only functions that are not constexpr need marking: the GPU compilers take the rest as they are.
#if defined(__CUDACC__) || defined(__HIP__)
#define DIMLIT_DETAIL_HOST_DEVICE __attribute__((host)) __attribute__((device))
#else
#define DIMLIT_DETAIL_HOST_DEVICE
#endif

// nvcc lets device code take a constant's address only if the constant is in device memory.
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define DIMLIT_DETAIL_CONSTANT __device__ constexpr
#else
#define DIMLIT_DETAIL_CONSTANT inline constexpr
#endif
