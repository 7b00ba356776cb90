#pragma once
#include <condition_variable>
#include <cstdint>
#include <cstring>
#include <mutex>

#include "hopper_addresses.hpp"
#include "stand_in_ptx.hpp"

// What docs/examples/hopper_ptx.cuh offers, on a host. A shared address is a pointer's lowest 18 bits.
namespace ptx {
inline constexpr std::uint64_t address_space = 1 << 18;

inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(pointer) % address_space);
}

inline unsigned char* at_address(std::uint64_t address) {
  auto* const first = static_cast<unsigned char*>(const_cast<void*>(shared_memory.load()));
  return first + (address + address_space - shared_address(first)) % address_space;
}

inline unsigned warpgroup() { return threadIdx.x / 128; }

class barrier {
 public:
  void init(unsigned threads) { *this = barrier{static_cast<int>(threads)}; }
  void arrive() { change(-1, 0); }
  void arrive_and_expect(unsigned bytes) { change(-1, bytes); }
  void complete(std::uint64_t bytes) { change(0, -static_cast<std::int64_t>(bytes)); }

  void wait(unsigned parity) const {
    std::unique_lock<std::mutex> lock{mutex};
    changed.wait(lock, [&] { return phase_ % 2 != parity; });
  }

  barrier() = default;

 private:
  explicit barrier(int threads) : threads_(threads), pending_(threads) {}

  void change(int threads, std::int64_t bytes) {
    const std::scoped_lock lock{mutex};
    pending_ += threads;
    bytes_ += bytes;
    require(pending_ >= 0 && bytes_ >= 0, "mbarrier", "more has arrived than was expected");
    if (pending_ != 0 || bytes_ != 0) return;
    pending_ = threads_;
    ++phase_;
    changed.notify_all();
  }

  static inline std::mutex mutex;
  static inline std::condition_variable changed;
  int threads_ = 0;
  int pending_ = 0;
  std::int64_t bytes_ = 0;
  unsigned phase_ = 0;
};

inline void fence_for_engine() {}
inline void finish_stores() {}
inline void wgmma_fence() {}

inline void load_box(void* to, const CUtensorMap& map, int x, int y, barrier& full) {
  require_aligned(to, 8 * map.swizzle_bytes, "cp.async.bulk.tensor");
  const int start[] = {x, y};
  full.complete(hopper::for_each_in_box(map, shared_address(to), start, [&](std::uint64_t address, const void* from) {
    from != nullptr ? std::memcpy(at_address(address), from, map.element_bytes)
                    : std::memset(at_address(address), 0, map.element_bytes);
  }));
}

inline void store_box(const void* from, const CUtensorMap& map, int x, int y) {
  require_aligned(from, 8 * map.swizzle_bytes, "cp.async.bulk.tensor");
  const int start[] = {x, y};
  hopper::for_each_in_box(map, shared_address(from), start, [&](std::uint64_t address, void* to) {
    if (to != nullptr) std::memcpy(to, at_address(address), map.element_bytes);
  });
}

struct pending_product {
  float* sums;
  std::uint64_t a;
  std::uint64_t b;
};

/// m64n256k16. It reads its operands only at a wait, so a kernel that refills them too early is wrong.
inline void wgmma(float* sums, std::uint64_t a, std::uint64_t b) {
  groups_of<pending_product>().back().push_back({sums, a, b});
}
inline void wgmma_commit() { groups_of<pending_product>().emplace_back(); }

/// Each lane reads 8 columns of b for its warp, and its own two rows of a.
inline void multiply(const pending_product& product) {
  struct lines {
    float at[8][16];
  };
  const auto read = [](std::uint64_t descriptor, std::size_t first, std::size_t step, std::size_t count) {
    lines found{};
    for (std::size_t i = 0; i != 16 * count; ++i) {
      half element;
      std::memcpy(&element, at_address(hopper::operand_address(descriptor, false, 2, first + i / 16 * step, i % 16)),
                  2);
      found.at[i / 16][i % 16] = element;
    }
    return found;
  };
  const std::size_t lane = threadIdx.x % 32;
  const lines rows = read(product.a, std::size_t{threadIdx.x} % 128 / 32 * 16 + lane / 4, 8, 2);
  const lines* const columns = share_with_warp(read(product.b, 8 * lane, 1, 8)).data();
  for (std::size_t i = 0; i != 128; ++i) {
    const float* const row = rows.at[i / 2 % 2];
    const float* const column = columns[i / 4].at[lane % 4 * 2 + i % 2];
    for (std::size_t k = 0; k != 16; ++k) product.sums[i] += row[k] * column[k];
  }
}

template <int Pending>
void wgmma_wait(float* /*sums*/) {
  for (auto& groups = groups_of<pending_product>(); groups.size() > Pending + 1; groups.pop_front()) {
    for (const pending_product& next : groups.front()) multiply(next);
  }
}
}  // namespace ptx
