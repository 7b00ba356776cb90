// Built with and without RENDER; the difference is what rendering adds to an image.
#include <cstdio>
#include <dimlit/shape.hpp>

// NOLINTBEGIN(misc-use-internal-linkage): the optimiser must not know them
std::span<const std::int32_t> narrow_sizes;
std::span<const std::int64_t> wide_sizes;
// NOLINTEND(misc-use-internal-linkage)

int main() {
#if defined(RENDER)
  std::puts(dimlit::to_string<dimlit::styles::executorch>(narrow_sizes).c_str());
  std::puts(dimlit::to_string<dimlit::styles::executorch>(wide_sizes).c_str());
#endif
  std::puts("");
}
