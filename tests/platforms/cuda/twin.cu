// The layout conversion beside its hand-indexed twin, for their use of registers and local memory.
#include "../../../docs/examples/convert_layout.cuh"

__global__ void by_hand(const float* from, float* to, int height, int width) {
  const int w = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int h = static_cast<int>(blockIdx.y);
  const int n = static_cast<int>(blockIdx.z);
  if (w >= width) return;
  for (int c = 0; c < 3; ++c) to[((n * 3 + c) * height + h) * width + w] = from[((n * height + h) * width + w) * 3 + c];
}

void launch(const float* from, float* to, dimlit::shape<"N=?, H=?, W=?, C=3", int> s) {
  convert_layout<<<1, 1>>>(dimlit::view{from, s}, dimlit::view{to, dimlit::permute<"NCHW">(s)});
}
