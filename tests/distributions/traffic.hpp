#pragma once
#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "holdings.hpp"

// What a distribution's threads do in a tile of memory, found by listing every byte, with none of the library.
namespace brute {
struct memory {
  std::int64_t banks = 32;
  std::int64_t bank_bytes = 4;
  std::int64_t lanes = 32;

  /// NVIDIA serves a whole warp, half of one for 8 bytes, and a quarter for 16.
  std::function<int(int, int)> group = [](int lane, int bytes) { return lane / (bytes > 8 ? 8 : bytes > 4 ? 16 : 32); };
};

struct traffic {
  std::int64_t vector = 1;
  std::int64_t conflicts = 0;
  std::int64_t sectors = 0;
};

/// For each thread, the offset of each of its values in each repeat of the distribution over a tile of `shape`.
inline std::vector<numbers> offsets_of(const holdings& d, const numbers& shape, const auto& offset_at) {
  const numbers repeats{shape[0] / d.tile[0], shape[1] / d.tile[1]};
  std::vector<numbers> all;
  for (const std::vector<numbers>& values : d.held) {
    numbers& mine = all.emplace_back();
    for (std::int64_t i = 0; i != product(repeats); ++i) {
      for (const numbers& value : values)
        mine.push_back(offset_at(i / repeats[1] * d.tile[0] + value[0], i % repeats[1] * d.tile[1] + value[1]));
    }
  }
  return all;
}

inline bool are_vectors(const std::vector<numbers>& offsets, std::size_t length) {
  for (const numbers& mine : offsets) {
    for (std::size_t i = 0; i != mine.size(); ++i) {
      const std::int64_t first = mine[i - i % length];
      if (first % static_cast<std::int64_t>(length) != 0 || mine[i] != first + static_cast<std::int64_t>(i % length))
        return false;
    }
  }
  return true;
}

/// The tile has the two dimensions of `d`. An element's bits are a power of two, and no offset is negative.
inline traffic traffic_of(const holdings& d, const numbers& shape, const auto& offset_at, std::int64_t bits,
                          const memory& served = {}) {
  const std::vector<numbers> offsets = offsets_of(d, shape, offset_at);
  traffic found;
  for (std::int64_t length = 2; !d.values.empty() && length * bits <= 128; length *= 2) {
    if (length * bits >= 8 && d.values.back() % length == 0 && are_vectors(offsets, static_cast<std::size_t>(length)))
      found.vector = length;
  }
  const std::int64_t bytes = std::max<std::int64_t>(found.vector * bits / 8, 1);
  for (std::size_t access = 0; access != offsets[0].size(); access += static_cast<std::size_t>(found.vector)) {
    std::map<numbers, std::set<std::int64_t>> words;  // By warp, group and bank.
    std::map<std::int64_t, std::set<std::int64_t>> sectors;
    for (std::int64_t thread = 0; thread != d.threads(); ++thread) {
      const std::int64_t first = offsets[static_cast<std::size_t>(thread)][access] * bits / 8;
      const int group = served.group(static_cast<int>(thread % served.lanes), static_cast<int>(bytes));
      for (std::int64_t byte = first; byte < first + bytes; byte += served.bank_bytes) {
        const std::int64_t word = byte / served.bank_bytes;
        words[{thread / served.lanes, group, word % served.banks}].insert(word);
        sectors[thread / 32].insert(byte / 32);
      }
    }
    for (const auto& bank : words)
      found.conflicts = std::max<std::int64_t>(found.conflicts, std::ssize(bank.second) - 1);
    for (const auto& warp : sectors) found.sectors = std::max<std::int64_t>(found.sectors, std::ssize(warp.second));
  }
  return found;
}
}  // namespace brute
