// A tiled matrix product, unrolled with Boost.Hana over static extents and checked against a plain loop.
#include "tiled_gemm.hpp"

#include <cstdio>
#include <vector>

namespace dl = dimlit;

int main() {
  constexpr std::size_t rows = 12, inner = 7, columns = 16;
  std::vector<float> a(rows * inner), b(inner * columns), c(rows * columns);
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = static_cast<float>(i % 11) - 5;
  for (std::size_t i = 0; i < b.size(); ++i) b[i] = static_cast<float>(i % 13) - 6;

  const dl::view product{c, dl::shape<"M=12, N=16">{}};
  tiled_gemm(dl::view{a, dl::shape<"M=12, K=?">{inner}}, dl::view{b, dl::shape<"K=?, N=16">{inner}}, product);

  int wrong = 0;
  for (std::size_t m = 0; m < rows; ++m) {
    for (std::size_t n = 0; n < columns; ++n) {
      float sum = 0;
      for (std::size_t k = 0; k < inner; ++k) sum += a[m * inner + k] * b[k * columns + n];
      wrong += c[m * columns + n] != sum;
    }
  }
  std::puts(
      dl::message(product.shape(), " in ", dl::tile_grid<"M=4, N=8">(product.shape()), " tiles: ", wrong, " wrong")
          .c_str());
  return wrong == 0 ? 0 : 1;
}
