// Derives the layout of a GEMM's left tile, and writes a page about it: layout_report [file].
#include <cstdint>
#include <cstdio>
#include <dimlit/draw.hpp>
#include <dimlit/nvidia.hpp>
#include <fstream>

namespace dl = dimlit;

int main(int count, char** arguments) {
  using half = std::uint16_t;
  constexpr dl::shape<"M=32, K=64"> shape;
  constexpr auto loads = dl::coalesced<half, 64>(shape);
  constexpr auto reads = dl::nvidia::ldmatrix<"K">(dl::across<"M=2">(dl::nvidia::mma<16, 8, 16>::a));
  constexpr auto tile = dl::shared_tile<half>(shape, loads, reads);
  std::puts(dl::message("ldmatrix needs ", dl::bank_conflicts<half>(dl::packed(shape), reads),
                        " extra passes in a row-major tile, and ", dl::bank_conflicts<half>(tile, reads), " in ", tile)
                .c_str());

  const char* const path = count > 1 ? arguments[1] : "layout_report.html";
  const bool is_written = static_cast<bool>(std::ofstream{path} << dl::report<half>(tile, loads, reads) << std::flush);
  std::printf(is_written ? "wrote %s\n" : "error: cannot write %s\n", path);
  return is_written ? 0 : 1;
}
