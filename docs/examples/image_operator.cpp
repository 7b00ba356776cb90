// An image operator whose layout comes from the command line: image_operator [layout [extents]]
#include <cstdio>
#include <dimlit/shape.hpp>

namespace dl = dimlit;

namespace {
void say(const auto&... parts) { std::puts(dl::message(parts...).c_str()); }

void resize(const dl::dyn_shape& input) {
  const auto [height, width] = dl::cast<dl::shape<"HW">>(dl::select(input, "HW"));  // Refuses a `?`.
  say("input ", input, ": ", input["W"], " by ", input["H"], input.contains("N") ? ", a batch" : ", one image");
  const dl::dyn_shape output = dl::with_extents(input, "H, W", height / 2, width / 2);
  say("resized ", output);
  for (const char* layout : {"NHWC", "NCHW", "HWC"}) {
    const auto reformatted = dl::try_relayout(output, layout);
    reformatted ? say("as ", layout, ' ', *reformatted) : say("as ", layout, ": ", reformatted.error());
  }
}
}  // namespace

int main(int argc, char** argv) {
  try {
    const dl::dyn_layout layout{argc > 1 ? argv[1] : "NHWC"};
    // Without extents, take those of one 640 by 480 colour image.
    const auto usual = dl::shape<"H=480, W=640, C=3">{};
    resize(argc > 2 ? dl::dyn_shape{layout, dl::parse(argv[2]).extents()} : dl::relayout(usual, layout));
  } catch (const dl::shape_error& failure) {
    say("error: ", failure.error());
    return 1;
  }
}
