#pragma once
#include "../../../docs/examples/tensor_core_gemm.cuh"

// The example is a template. These are its twins' sizes.
auto* const dimlit_tensor_core_gemm = tensor_core_gemm::kernel<half, 128, 128, 64, 2, 2>;
