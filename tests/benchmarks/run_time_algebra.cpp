// Times the algebra on run-time mappings, and measures its stack. It cannot allocate.
#include <dimlit/algebra.hpp>

#include "stack.hpp"
#include "timing.hpp"

namespace {
namespace dl = dimlit;

dl::dyn_mapping tile = dl::parse_mapping("(rows=16, columns=16):(72, 1)");
dl::dyn_mapping fragment = dl::parse_mapping("(thread=(4, 8), value=(2, 2, 2)):((32, 1), (16, 8, 128))");
dl::dyn_mapping tiler = dl::parse_mapping("(2, 4):(1, 16)");
dl::dyn_mapping uneven = dl::parse_mapping("(20, 3):(3, 5)");

void report(const char* job, void (*call)()) {
  auto once = [&](std::size_t /*round*/) { call(); };
  double best = 1e18;
  for (int round = 0; round != 201; ++round) best = std::min(best, nanoseconds_per_call(200, once));
  std::printf("%s\t%.0f ns, %td bytes\n", job, best, stack_used_by(call));
}
}  // namespace

void* operator new(std::size_t /*size*/) { std::abort(); }  // NOLINT(misc-new-delete-overloads): nothing is allocated

int main() {
  keep(tile), keep(fragment), keep(tiler), keep(uneven);
  report("`compose` of a tile and a fragment", [] { keep(dl::try_compose(tile, fragment)); });
  report("`compose` that fails, with its message", [] { keep(dl::try_compose(tile, uneven)); });
  report("`logical_divide`", [] { keep(dl::try_logical_divide(tile, tiler)); });
  report("`parse_mapping`", [] { keep(dl::try_parse_mapping("((4,8),(2,2,2)):((32,1),(16,8,128))")); });
}
