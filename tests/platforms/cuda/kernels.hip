#include <hip/hip_runtime.h>

#include "../../../docs/examples/convert_layout.cuh"
#include "device_checks.hpp"

void launch(int* pixels, int* planar, report* out) {
  const Image image{2};
  use_shapes<dl::shape<"M=2, K=3">>
      <<<1, 1>>>(image, dl::shape<"rows=?, cols=7", int>{6}, dl::view{pixels, image}, dl::parse("B=?, depth=9"), out);
  convert_layout<<<dim3(1, 4, 2), 5>>>(dl::view{pixels, image}, dl::view{planar, dl::permute<"NCHW">(image)});
}
