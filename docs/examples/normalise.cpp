// One image normaliser on NHWC, NCHW and blocked data, checked against a plain loop.
#include "normalise.hpp"

#include <cstdio>
#include <vector>

namespace dl = dimlit;

namespace {
constexpr int batch = 2, height = 5, width = 7, channels = 3;
constexpr float mean[] = {120, 110, 100};
constexpr float scale[] = {0.5F, 0.25F, 0.125F};

float pixel(int n, int h, int w, int c) { return static_cast<float>((n * 97 + h * 31 + w * 7 + c * 3) % 256); }

void for_each_pixel(auto visit) {
  for (int n = 0; n < batch; ++n)
    for (int h = 0; h < height; ++h)
      for (int w = 0; w < width; ++w)
        for (int c = 0; c < channels; ++c) visit(n, h, w, c);
}

/// `offset` is the layout's formula, written by hand.
bool check(const char* name, dl::any_mapping auto mapping, auto offset) {
  std::vector<float> in(static_cast<std::size_t>(mapping.required_span_size()));
  std::vector<float> out(in.size());
  for_each_pixel([&](int n, int h, int w, int c) { in.data()[offset(n, h, w, c)] = pixel(n, h, w, c); });

  normalise(dl::view{in, mapping}, dl::view{out, mapping}, mean, scale);

  int wrong = 0;
  for_each_pixel([&](int n, int h, int w, int c) {
    wrong += out.data()[offset(n, h, w, c)] != (pixel(n, h, w, c) - mean[c]) * scale[c];
  });
  std::puts(dl::message(name, ' ', mapping.shape(), " in ", in.size(), " floats: ", wrong, " wrong").c_str());
  return wrong == 0;
}
}  // namespace

int main() {
  const dl::shape<"N=?, H=?, W=?, C=3"> nhwc{batch, height, width};
  const auto nchw = dl::permute<"NCHW">(nhwc);
  const bool right[] = {check("NHWC", dl::packed(nhwc),
                              [](int n, int h, int w, int c) { return ((n * height + h) * width + w) * channels + c; }),
                        check("NCHW", dl::packed(nchw),
                              [](int n, int h, int w, int c) { return ((n * channels + c) * height + h) * width + w; }),
                        check("nChw2c", dl::blocked<"C", 2>(nchw), [](int n, int h, int w, int c) {
                          return (((n * 2 + c / 2) * height + h) * width + w) * 2 + c % 2;
                        })};
  return right[0] && right[1] && right[2] ? 0 : 1;
}
