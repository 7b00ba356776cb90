#pragma once
// They mix CUDA's unsigned numbers with ints, as hand-written kernels do.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#include <benchmarks/gpu/hand_attention.cuh>
#include <benchmarks/gpu/hand_gemm.cuh>
#include <benchmarks/gpu/hand_tensor_core_gemm.cuh>
#include <benchmarks/gpu/hand_transpose.cuh>
#if defined(WITH_HOPPER)
#include <benchmarks/gpu/hand_hopper_gemm.cuh>
#endif
#pragma GCC diagnostic pop

#if defined(WITH_CUTE)
#include <benchmarks/gpu/cute_attention.cuh>
#include <benchmarks/gpu/cute_gemm.cuh>
#include <benchmarks/gpu/cute_tensor_core_gemm.cuh>
#include <benchmarks/gpu/cute_transpose.cuh>
#if defined(WITH_HOPPER)
#include <benchmarks/gpu/cute_hopper_gemm.cuh>
#endif
#define TWINS(name) {hand_##name, cute_##name}
#else
#define TWINS(name) {hand_##name}
#endif
