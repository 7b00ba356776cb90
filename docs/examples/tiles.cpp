// Draws where a matrix's elements lie: in rows, in blocks of 2 by 2, and swizzled against bank conflicts.
#include <cstdio>
#include <dimlit/draw.hpp>

namespace dl = dimlit;

int main() {
  constexpr dl::mapping<"(M=4, K=4):(4, 1)"> rows;
  constexpr auto blocks = dl::tagged<"MK2m2k">(rows.shape());
  constexpr auto swizzled = dl::swizzle<2, 0, 2>(rows);
  std::printf("%s\n%s\n%s", dl::draw(rows).c_str(), dl::draw(blocks).c_str(), dl::draw(swizzled).c_str());
}
