// convert_image SHAPE FROM TO [PITCH]: converts an image between memory formats that are known only at run time.
// For example `convert_image "H=2, W=3, C=3" hwc Chw2c 12`. PITCH is the number of bytes in a row of the input.
#include <cstdint>
#include <cstdio>
#include <dimlit/algebra.hpp>
#include <dimlit/dyn_view.hpp>
#include <string>
#include <vector>

namespace dl = dimlit;

namespace {
/// A format tag's layout, with the rows moved apart.
dl::dyn_mapping with_pitch(const dl::dyn_shape& shape, const char* tag, std::int64_t pitch) {
  const dl::dyn_mapping dense = dl::tagged(shape, tag);
  const std::int64_t row = dl::stride<"H">(dense);
  if (pitch < row || dense != dl::strided(shape, dense.strides())) {
    throw dl::shape_error{{dl::errc::invalid_argument, dl::message(dense, " cannot have the pitch ", pitch)}};
  }
  std::vector<std::int64_t> strides;
  for (const std::int64_t stride : dense.strides()) strides.push_back(stride < row ? stride : stride / row * pitch);
  return dl::strided(shape, strides);
}

/// One source for every layout, compiled for each pattern that `dispatch` is given.
void draw_test_card(dl::any_view auto image) {
  dl::for_each_index(image.shape(),
                     [&](auto i) { image(i) = static_cast<std::uint8_t>(100 * i["C"] + 10 * i["H"] + i["W"]); });
}

void print(const dl::dyn_mapping& format, const std::vector<std::uint8_t>& bytes) {
  std::puts(dl::to_string(format).c_str());
  for (const std::uint8_t byte : bytes) std::printf(" %d", byte);
  std::puts("");
}
}  // namespace

int main(int count, char** given) try {
  std::vector<const char*> arguments{given + 1, given + count};
  if (arguments.empty()) arguments = {"H=2, W=3, C=3", "hwc", "Chw2c", "12"};
  if (arguments.size() != 3 && arguments.size() != 4) {
    std::puts("usage: convert_image SHAPE FROM TO [PITCH]");
    return 2;
  }
  const dl::dyn_shape shape = dl::parse(arguments[0]);
  const dl::dyn_mapping from = arguments.size() == 3 ? dl::tagged(shape, arguments[1])
                                                     : with_pitch(shape, arguments[1], std::stoi(arguments[3]));
  const dl::dyn_mapping to = dl::tagged(shape, arguments[2]);

  std::vector<std::uint8_t> card(static_cast<std::size_t>(shape.size()));
  std::vector<std::uint8_t> input(static_cast<std::size_t>(from.required_span_size()));
  std::vector<std::uint8_t> output(static_cast<std::size_t>(to.required_span_size()));
  dl::dispatch<"H, W, C=3", "H, W, C", "C, H, W">(dl::dyn_view{card, shape}, [](auto image) { draw_test_card(image); });
  dl::copy(dl::dyn_view{card, shape}, dl::dyn_view{input, from});

  dl::copy(dl::dyn_view{input, from}, dl::dyn_view{output, to});
  print(from, input);
  print(to, output);
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
