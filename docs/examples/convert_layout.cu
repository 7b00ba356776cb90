// NHWC to NCHW on a GPU, checked against a plain loop.
#include <cstdio>

#include "convert_layout.cuh"

namespace dl = dimlit;

int main() {
  const dl::shape<"N=?, H=?, W=?, C=3", int> nhwc{2, 30, 200};
  const auto [batch, height, width, channels] = nhwc;
  float* in = nullptr;
  float* out = nullptr;
  if (cudaMallocManaged(&in, dl::size_bytes(nhwc, sizeof(float))) != cudaSuccess ||
      cudaMallocManaged(&out, dl::size_bytes(nhwc, sizeof(float))) != cudaSuccess) {
    std::puts("no GPU");
    return 77;
  }
  for (int i = 0; i < nhwc.size(); ++i) in[i] = static_cast<float>(i);

  const dl::view planar{out, dl::permute<"NCHW">(nhwc)};
  convert_layout<<<dim3((width + 127) / 128, height, batch), 128>>>(dl::view{in, nhwc}, planar);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;

  int wrong = 0;
  for (int n = 0; n < batch; ++n)
    for (int c = 0; c < channels; ++c)
      for (int h = 0; h < height; ++h)
        for (int w = 0; w < width; ++w)
          wrong +=
              out[((n * channels + c) * height + h) * width + w] != in[((n * height + h) * width + w) * channels + c];
  std::puts(dl::message(nhwc, " to ", planar.shape(), ": ", wrong, " wrong").c_str());
  return wrong == 0 ? 0 : 1;
}
