// Draws the manual's pictures. Each follows a line with its file's name, or `text` for one that stands in the page.
#include <cstdio>
#include <dimlit/draw.hpp>
#include <dimlit/nvidia.hpp>

namespace dl = dimlit;

namespace {
void show(const char* name, const std::string& picture) { std::printf("== %s\n%s", name, picture.c_str()); }
}  // namespace

int main() {
  show("text", dl::draw(dl::mapping<"(M=3, K=4):(5, 1)">{}));
  show("text", dl::draw(dl::mapping<"(M=(2, 2), K=(2, 3)):((2, 12), (1, 4))">{}));
  show("text", dl::draw(dl::tagged<"Cw4c">(dl::shape<"W=2, C=6">{})));

  constexpr dl::mapping<"(M=4, K=6):(6, 1)"> matrix;
  show("text", dl::draw(matrix));
  show("text", dl::draw(dl::zipped_divide(matrix, dl::by_axis(2, 3))));

  constexpr dl::mapping<"(2, 2):(2, 1)"> block;
  constexpr dl::mapping<"(2, 3):(3, 1)"> grid;
  show("text", dl::draw(dl::blocked_product(block, grid)));
  show("text", dl::draw(dl::raked_product(block, grid)));

  show("fragment.svg",
       dl::draw_threads(dl::shape<"M=16, N=8">{}, dl::mapping<"(T=(4, 8), V=(2, 2)):((32, 1), (16, 8))">{}));

  constexpr auto sums = dl::nvidia::mma<16, 8, 16>::c;
  show("accumulator.svg", dl::draw_threads(sums));
  show("gemm_sums.svg", dl::draw_threads(dl::repeat<"N", 2>(sums)));
  show("gemm_loads.svg", dl::draw_threads(dl::coalesced<short, 8>(dl::shape<"M=2, K=32">{})));

  constexpr dl::mapping<"(M=8, K=8):(8, 1)"> tile;
  show("banks.svg", dl::draw_banks(tile, 16));
  show("banks_swizzled.svg", dl::draw_banks(dl::swizzle<3, 0, 3>(tile), 16));
}
