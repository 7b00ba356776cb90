// How often shared_tile frees a reader and a coalesced writer of bank conflicts, and how often CuTe's usual layout
// does. Both are judged by brute force. That layout is the widest of its swizzled atoms that fits, which is
// `swizzled_tile`.
#include <cstdio>
#include <distributions/catalogue.hpp>
#include <map>

namespace {
namespace dl = dimlit;

struct tally {
  int pairs = 0;
  int derived = 0;
  int padded = 0;
  int usual = 0;
  int faults = 0;

  void add(const catalogue::pair& next) {
    const auto ours = next.derived();
    const auto theirs = dl::detail::try_run<dl::detail::swizzled_tile_rule>(next.shape, next.bits);
    const bool is_usual_free = theirs && next.is_free(*theirs);
    ++pairs;
    derived += ours ? 1 : 0;
    padded += ours && ours->strides()[0] > next.shape[1] ? 1 : 0;
    usual += is_usual_free ? 1 : 0;
    if (ours ? next.is_free(*ours) : !is_usual_free) return;
    ++faults;
    std::printf("%s with %d bits, %s: %s\n", dl::to_string(next.shape).c_str(), static_cast<int>(next.bits),
                at_run_time::text_of(next.tables[0]).c_str(), ours ? "a conflict remains" : "CuTe's layout is free");
  }
};
}  // namespace

int main() {
  std::map<std::string, tally> families;
  for (const catalogue::reader& reader : catalogue::readers()) {
    for (const std::int64_t rows : {32, 64, 128}) {
      for (const std::int64_t columns : {32, 48, 64, 80, 96, 128, 192, 256}) {
        for (const std::int64_t threads : {32, 128, 256}) {
          if (const auto next = catalogue::pair_of(reader, rows, columns, threads)) families[reader.family].add(*next);
        }
      }
    }
  }
  std::puts(
      "| reader | pairs | `shared_tile` is free | of those, padded | CuTe's usual layout is free "
      "|\n|---|---|---|---|---|");
  int faults = 0;
  for (const auto& [family, found] : families) {
    std::printf("| %s | %d | %d | %d | %d |\n", family.c_str(), found.pairs, found.derived, found.padded, found.usual);
    faults += found.faults;
  }
  return faults == 0 ? 0 : 1;
}
