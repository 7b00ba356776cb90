// A verifier's diagnostic, as in MLIR's TOSA dialect: two partly dynamic shapes, built a dimension at a time.
#include <cstdio>
#include <dimlit/shape.hpp>

namespace dl = dimlit;

int main() {
  const dl::dyn_shape a = dl::parse("tensor<2x?x3xf32>");
  const dl::dyn_shape b = dl::parse("tensor<2x3x8xf32>");
  dl::dyn_shape inferred;
  for (const std::int64_t extent : {a[0], a[1], b[2]}) inferred = dl::append(inferred, extent);

  dl::dyn_shape declared;
  for (const int extent : {2, 4, 16}) declared = dl::append(declared, extent);

  // The declared shape comes first, as in MLIR.
  if (!dl::compatible(inferred, declared)) {
    std::puts(dl::message<dl::styles::tosa>("expected output shape ", declared,
                                            " to be compatible with expected output shape ", inferred)
                  .c_str());
  }
}
