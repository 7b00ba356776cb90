#pragma once

#define DIMLIT_DETAIL_INLINE __attribute__((always_inline))
#if defined(__HIP_DEVICE_COMPILE__)
// hipcc turns function calls off, and its back end fails on those that are forced on it.
#define DIMLIT_DETAIL_OUTLINE
#define DIMLIT_DETAIL_COLD
#else
#define DIMLIT_DETAIL_OUTLINE __attribute__((noinline))
#define DIMLIT_DETAIL_COLD __attribute__((cold, noinline))
#endif

// Only functions that are not constexpr need marking: the GPU compilers take the rest as they are.
#if defined(__CUDACC__) || defined(__HIP__)
#define DIMLIT_DETAIL_HOST_DEVICE __attribute__((host)) __attribute__((device))
#else
#define DIMLIT_DETAIL_HOST_DEVICE
#endif

// Before version 17, clang takes a deduction guide to be for host code only.
#if defined(__HIP__) && __clang_major__ < 17
#define DIMLIT_DETAIL_GUIDE DIMLIT_DETAIL_HOST_DEVICE
#else
#define DIMLIT_DETAIL_GUIDE
#endif

// nvcc lets device code take a constant's address only if the constant is in device memory.
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define DIMLIT_DETAIL_CONSTANT __device__ constexpr
#else
#define DIMLIT_DETAIL_CONSTANT inline constexpr
#endif
