#pragma once
#include <dimlit/dimlit.hpp>

/// Copies images between any two layouts of N, H, W and C: one thread a pixel.
template <class From, class To>
__global__ void convert_layout(From from, To to) {
  using dimlit::at;
  const int w = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const auto h = at<"H">(static_cast<int>(blockIdx.y));
  const auto n = at<"N">(static_cast<int>(blockIdx.z));
  if (w >= to.shape()["W"]) return;
  for (int c = 0; c < to.shape()["C"]; ++c) to(n, h, at<"W">(w), at<"C">(c)) = from(n, h, at<"W">(w), at<"C">(c));
}
