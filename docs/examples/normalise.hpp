#pragma once
#include <cstdint>
#include <dimlit/dimlit.hpp>

/// Scales each channel of an image. It is written once, and runs on any layouts that have a dimension `C`.
void normalise(dimlit::any_view auto in, dimlit::any_view auto out, const float* mean, const float* scale) {
  dimlit::for_each_index(out.shape(), [&](auto i) { out(i) = (in(i)-mean[i["C"]]) * scale[i["C"]]; });
}
