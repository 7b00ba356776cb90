// Built with and without RENDER; the difference is what rendering adds to an image.
#include <cstdio>
#include <dimlit/shape.hpp>

std::span<const std::int32_t> narrow_sizes;
std::span<const std::int64_t> wide_sizes;

int main() {
#if defined(RENDER)
  std::puts(dimlit::to_string<dimlit::styles::executorch>(narrow_sizes).c_str());
  std::puts(dimlit::to_string<dimlit::styles::executorch>(wide_sizes).c_str());
#endif
  std::puts("");
}
