#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "at_run_time.hpp"
#include "traffic.hpp"

// Each way in which an instruction reads or writes a tile of shared memory, beside each `coalesced` copy of that tile.
namespace catalogue {
using namespace at_run_time;

struct reader {
  const char* family;
  std::int64_t bits;
  std::string text;  ///< Of a distribution whose dimensions are the tile's rows and columns, in either order.
  std::string contiguous;
};

template <class Distribution>
std::string text(Distribution /*d*/) {
  return dl::text<Distribution>.c_str();
}

template <int Bits, int... K>
void add_readers(std::vector<reader>& all) {
  const auto add_operand = [&](const std::string& d, const std::string& other, std::int64_t bits) {
    for (const std::string& contiguous : {other, d.substr(0, 1)}) {
      all.push_back({"registers, directly", bits, d, contiguous});
      const auto rows = ruled<dl::detail::ldmatrix_rule>(table_of(d), axis(contiguous));
      if (rows && rows->values().known_product() * bits == 128)
        all.push_back({"ldmatrix", bits, text_of(*rows), contiguous});
    }
  };
  (add_operand(text(dl::nvidia::mma<16, 8, K, Bits>::a), "K", Bits), ...);
  (add_operand(text(dl::nvidia::mma<16, 8, K, Bits>::b), "K", Bits), ...);
  if constexpr (Bits >= 16) add_operand(text(dl::nvidia::mma<16, 8, 16>::c), "N", Bits);
  if constexpr (Bits >= 8 && Bits <= 32) add_operand(text(dl::nvidia::wgmma<8, Bits>::a), "K", Bits);
  if constexpr (Bits == 16 || Bits == 32) add_operand(text(dl::nvidia::wgmma<16>::c), "N", Bits);
}

inline std::vector<reader> readers() {
  std::vector<reader> all;
  add_readers<4, 32, 64>(all);
  add_readers<8, 16, 32>(all);
  add_readers<16, 8, 16>(all);
  add_readers<32, 4, 8>(all);
  add_readers<64, 4, 8, 16>(all);
  return all;
}

/// A tile, a reader and a writer.
struct pair {
  dl::dyn_shape shape;
  std::int64_t bits;
  factor_table tables[2];

  [[nodiscard]] dl::result<dl::dyn_mapping> derived() const {
    return dl::detail::try_run<dl::detail::shared_tile_rule>(shape, bits, tables[0], tables[1]);
  }

  [[nodiscard]] brute::traffic traffic(const dl::dyn_mapping& m, const factor_table& table) const {
    const brute::holdings d = brute::meaning(text_of(table));
    const bool turns = d.names[0] != shape.name(0);
    const auto offset_at = [&](std::int64_t i, std::int64_t j) { return turns ? m(j, i) : m(i, j); };
    return brute::traffic_of(d, {shape[turns ? 1 : 0], shape[turns ? 0 : 1]}, offset_at, bits);
  }

  /// By brute force: whether no access conflicts, and each has the vector that it has in a row-major tile.
  [[nodiscard]] bool is_free(const dl::dyn_mapping& m) const {
    return std::all_of(tables, tables + 2, [&](const factor_table& table) {
      const brute::traffic found = traffic(m, table);
      return found.conflicts == 0 && found.vector == traffic(dl::packed(shape), table).vector;
    });
  }
};

/// It fails unless both distributions divide the tile.
inline dl::result<pair> pair_of(const reader& reads, std::int64_t rows, std::int64_t columns, std::int64_t threads) {
  using dl::detail::input_number;
  const factor_table table = table_of(reads.text);
  const std::vector<std::string> names = brute::meaning(reads.text).names;
  const std::string& other = names[names[0] == reads.contiguous ? 1 : 0];
  const dl::dyn_shape shape = dl::parse(dl::message(other, "=", rows, ", ", reads.contiguous, "=", columns));
  const auto writes = ruled<dl::detail::coalesced_rule>(dl::detail::access::ref(shape), input_number{reads.bits},
                                                        input_number{threads});
  if (!writes) return writes.error();
  const auto share = dl::detail::try_run<dl::detail::distributed_shape_rule>(shape, table, 0);
  if (!share) return share.error();
  return pair{shape, reads.bits, {table, *writes}};
}
}  // namespace catalogue
