// The GEMM and attention on the host, with other tiles, warps and elements. Built with DIMLIT_CHECK_BOUNDS.
#include "stand_in_ptx.hpp"
//
#include "example_kernels.hpp"

int main() {
  kernel_checks checks;
  checks.tensor_core_gemm<half, 64, 32, 32, 2, 1>(65, 20, 150);
  checks.tensor_core_gemm<half, 96, 80, 96, 3, 1>(97, 81, 200);
  checks.tensor_core_gemm<half, 256, 256, 32, 4, 4>(257, 3, 33);
  checks.tensor_core_gemm<signed char, 32, 32, 32, 2, 2>(33, 34, 170);
  checks.tensor_core_gemm<signed char, 64, 128, 256, 1, 4>(5, 129, 260);
  checks.tensor_core_gemm<float, 128, 32, 32, 4, 1>(129, 7, 101);
  checks.attention<32, 8>(1, 131, 2, 1);
  checks.attention<96, 2>(2, 37, 1, 1);
  return checks.failures;
}
