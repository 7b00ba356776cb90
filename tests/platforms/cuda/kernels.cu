#include <cstdio>
#include <cuda/std/mdspan>

#include "device_checks.hpp"
#include "integrations/mdspan_checks.hpp"

namespace {
__global__ void use_mdspan(report* out) { EXPECT(mdspan_round_trips<dl::cuda_mdspan>()); }

// nvcc prints these types back as source, however they were spelled.
template <class S>
__global__ void take(S shape, dl::layout<"batch, seq"> /*names*/, report* out) {
  EXPECT(shape.size() == 120);
}

template <class Mapping>
__global__ void take_mapping(Mapping mapping, report* out) {
  EXPECT(mapping(1, 0, 0, 0) == 4 * 16);
}

__global__ void fail(Image image) { static_cast<void>(dl::squeeze<"N">(image)); }
}  // namespace

int main() {
  report* out = nullptr;
  int* pixels = nullptr;
  if (cudaMallocManaged(&out, sizeof(report)) != cudaSuccess ||
      cudaMallocManaged(&pixels, 120 * sizeof(int)) != cudaSuccess) {
    std::puts("no GPU");
    return 77;
  }
  *out = {};
  for (int i = 0; i < 120; ++i) pixels[i] = i;

  const Image image{2};
  use_shapes<dl::shape<"M=2, K=3">>
      <<<1, 1>>>(image, dl::shape<"rows=?, cols=7", int>{6}, dl::view{pixels, image}, dl::parse("B=?, depth=9"), out);
  use_mdspan<<<1, 1>>>(out);
  take<<<1, 1>>>(dl::permute<"NCHW">(image), {}, out);
  take<<<1, 1>>>(dl::pool<dl::window{.size = 1}>(image), {}, out);
  take<<<1, 1>>>(dl::slice<"H">(dl::view{pixels, image}, 0, 4), {}, out);
  take<<<1, 1>>>(dl::unsqueeze<0, "T">(dl::view{pixels, image})[dl::at<"T">(0)], {}, out);
  take<decltype(dl::flatten<1, 2>(image))><<<1, 1>>>(dl::flatten<1, 2>(image), {}, out);
  take<<<1, 1>>>(*dl::try_reshape<"N, F=?">(image), {}, out);
  take<<<1, 1>>>(dl::cast<dl::shape<"NHWC", int>>(dl::dyn_shape{image}), {}, out);
  dl::dispatch<"NHWC">(dl::dyn_shape{image}, [&](auto typed) { take<<<1, 1>>>(typed, {}, out); });
  const dl::symbolic<"N=n, L=n*30 where n <= 8"> rows{dl::at<"n">(2)};
  take<<<1, 1>>>(rows, {}, out);
  take<<<1, 1>>>(dl::flatten(rows), {}, out);
  take<<<1, 1>>>(dl::flatten(rows).plain(), {}, out);
  take<<<1, 1>>>(*dl::try_unsqueeze<0>(rows), {}, out);
  take<<<1, 1>>>(dl::cast<dl::symbolic<"n, 60">>(dl::dyn_shape{2, 60}), {}, out);
  take<<<1, 1>>>(dl::view{pixels, dl::flatten(rows)}, {}, out);
  take_mapping<<<1, 1>>>(dl::pitched<"H", 16>(image), out);
  take<dl::shape<"120">><<<1, 1>>>({}, {}, out);
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess || out->failed_line != 0) {
    std::printf("%s, line %d\n", cudaGetErrorString(status), status == cudaSuccess ? out->failed_line : 0);
    return 1;
  }
  std::puts(out->text.c_str());
  std::fflush(stdout);

  fail<<<1, 1>>>(image);
  std::puts(cudaDeviceSynchronize() != cudaSuccess ? "trapped" : "went on");
}
