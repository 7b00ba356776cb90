// Runs the example kernels on a GPU. With an argument, it also times large ones beside their twins.
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

template <class T>
struct managed_allocator {
  using value_type = T;

  T* allocate(std::size_t count) {
    void* memory = nullptr;
    if (cudaMallocManaged(&memory, count * sizeof(T)) != cudaSuccess) std::abort();
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t /*count*/) { cudaFree(memory); }
  bool operator==(const managed_allocator&) const = default;
};

template <class T>
using device_vector = std::vector<T, managed_allocator<T>>;

struct launch_size {
  dim3 blocks;
  unsigned threads;
  std::size_t shared_bytes = 0;
};

/// The best time of several runs, in milliseconds.
template <class Kernel, class... Arguments>
double launch(Kernel kernel, launch_size size, const Arguments&... arguments) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(size.shared_bytes));
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  float best = 1e9F;
  for (int round = 0; round != 20; ++round) {
    cudaEventRecord(start);
    kernel<<<size.blocks, size.threads, size.shared_bytes>>>(arguments...);
    cudaEventRecord(stop);
    float taken = 0;
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess ||
        cudaEventElapsedTime(&taken, start, stop) != cudaSuccess)
      std::abort();
    best = taken < best ? taken : best;
  }
  return best;
}

#include "example_kernels.hpp"

int main(int count, char** /*arguments*/) {
  if (int devices = 0; cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("no GPU");
    return 77;
  }
  kernel_checks checks;
  checks.small_sizes();
  if (count > 1) {
    checks.gemm(4000, 4000, 1000);
    checks.transpose(1024, 16384);
    checks.tensor_core_gemm(4096, 4096, 4096, true);
#if defined(WITH_HOPPER)
    checks.hopper_gemm(4096, 4096, 4096);
#endif
    checks.attention(4, 4096, 32, 8);
    checks.quantised_gemv(16384, 4096);
  }
  std::printf("%d failed\n", checks.failures);
  return checks.failures;
}
