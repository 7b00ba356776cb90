#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <type_traits>
#include <vector>

#include "host_stand_in.hpp"

// What docs/examples/ptx.cuh offers, on a host. Which thread has which element follows the formulas of the PTX manual,
// and not dimlit's distributions.
namespace ptx {
inline void require_aligned(const void* address, const char* instruction) {
  if (reinterpret_cast<std::uintptr_t>(address) % 16 == 0) return;
  std::printf("%s: an address is not a multiple of 16\n", instruction);
  std::abort();
}

template <class T>
T& shared() {
  alignas(128) static T storage;
  return storage;
}

struct pending_copy {
  const void* from;
  void* to;
  std::size_t bytes;
};

/// The groups that were committed, and then the one that is open.
inline thread_local std::deque<std::vector<pending_copy>> copy_groups(1);

/// The target holds NaNs until a wait, so a kernel that reads it too early is wrong.
inline void cp_async_bytes(const void* from, void* to, int bytes) {
  require_aligned(to, "cp.async");
  require_aligned(from, "cp.async");
  std::memset(to, 0xFF, 16);
  copy_groups.back().push_back({from, to, static_cast<std::size_t>(bytes)});
}

struct cp_async {
  bool is_wanted = true;

  void operator()(const half* from, half* to, std::integral_constant<int, 8> /*width*/, int inside) const {
    cp_async_bytes(from, to, is_wanted ? 2 * inside : 0);
  }
};

inline void commit() { copy_groups.emplace_back(); }

template <int Pending>
void wait() {
  for (; copy_groups.size() > Pending + 1; copy_groups.pop_front()) {
    for (const pending_copy& next : copy_groups.front()) {
      std::memset(next.to, 0, 16);
      if (next.bytes != 0) std::memcpy(next.to, next.from, next.bytes);
    }
  }
}

template <bool Transposes = false>
struct ldmatrix {
  void operator()(const half* row, half* registers, std::integral_constant<int, 8> /*width*/ = {},
                  int /*inside*/ = 8) const {
    require_aligned(row, "ldmatrix");
    std::array<half, 8> mine{};
    std::copy_n(row, 8, mine.begin());
    const auto& rows = share_with_warp(mine);
    const std::size_t group = threadIdx.x % 32 / 4;
    for (std::size_t i = 0; i != 8; ++i) {
      const std::size_t matrix = i / 2;
      const std::size_t place = std::size_t{threadIdx.x} % 4 * 2 + i % 2;
      mine[i] = Transposes ? rows[8 * matrix + place][group] : rows[8 * matrix + group][place];
    }
    std::memcpy(registers, mine.data(), 16);
  }
};

/// mma.m16n8k16.
inline void mma(float* sums, const half* left, const half* right) {
  half operands[12];
  std::memcpy(operands, left, 16);
  std::memcpy(operands + 8, right, 8);
  struct held {
    float values[12];
  } mine{};
  std::copy_n(operands, 12, mine.values);
  const held* const lanes = share_with_warp(mine).data();
  for (std::size_t i = 0; i != 4; ++i) {
    const std::size_t row = threadIdx.x % 32 / 4 + i / 2 * 8;
    const std::size_t column = std::size_t{threadIdx.x} % 4 * 2 + i % 2;
    for (std::size_t k = 0; k != 16; ++k) {
      sums[i] += lanes[row % 8 * 4 + k % 8 / 2].values[k / 8 * 4 + row / 8 * 2 + k % 2] *
                 lanes[column * 4 + k % 8 / 2].values[8 + k / 8 * 2 + k % 2];
    }
  }
}
}  // namespace ptx
