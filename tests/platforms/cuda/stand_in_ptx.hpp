#pragma once
#include <algorithm>
#include <atomic>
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
inline void require(bool holds, const char* instruction, const char* otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s: %s\n", instruction, otherwise);
  std::abort();
}

inline void require_aligned(const void* address, std::size_t bytes, const char* instruction) {
  require(reinterpret_cast<std::uintptr_t>(address) % bytes == 0, instruction, "an address is not aligned");
}

inline std::atomic<const void*> shared_memory;

template <class T>
T& shared() {
  alignas(1024) static T storage;
  shared_memory = &storage;
  return storage;
}

struct pending_copy {
  const void* from;
  void* to;
  std::size_t bytes;
  std::size_t size;
};

/// This thread's groups that were committed, and then the one that is open. MinGW crashes as it destroys a
/// `thread_local`, so they are in a table.
template <class Pending>
std::deque<std::vector<Pending>>& groups_of() {
  static std::vector<std::deque<std::vector<Pending>>> table(1024, std::deque<std::vector<Pending>>(1));
  return table[threadIdx.x];
}

/// The target holds NaNs until a wait, so a kernel that reads it too early is wrong.
template <std::size_t Size = 16>
void cp_async_bytes(const void* from, void* to, int bytes) {
  static_assert(Size == 4 || Size == 8 || Size == 16);
  require_aligned(to, Size, "cp.async");
  require_aligned(from, Size, "cp.async");
  std::memset(to, 0xFF, Size);
  groups_of<pending_copy>().back().push_back({from, to, static_cast<std::size_t>(bytes), Size});
}

struct cp_async {
  bool is_wanted = true;

  template <class T, int Width>
  void operator()(const T* from, T* to, std::integral_constant<int, Width> /*width*/, int inside) const {
    cp_async_bytes<Width * sizeof(T)>(from, to, is_wanted ? int{sizeof(T)} * inside : 0);
  }
};

inline void commit() { groups_of<pending_copy>().emplace_back(); }

template <int Pending>
void wait() {
  for (auto& groups = groups_of<pending_copy>(); groups.size() > Pending + 1; groups.pop_front()) {
    for (const pending_copy& next : groups.front()) {
      std::memset(next.to, 0, next.size);
      if (next.bytes != 0) std::memcpy(next.to, next.from, next.bytes);
    }
  }
}

template <bool Transposes = false>
struct ldmatrix {
  template <class T>
  void operator()(const T* row, T* registers, std::integral_constant<int, 16 / sizeof(T)> /*width*/ = {},
                  int /*inside*/ = 0) const {
    require_aligned(row, 16, "ldmatrix");
    std::array<std::uint16_t, 8> mine{};
    std::memcpy(mine.data(), row, 16);
    const auto& rows = share_with_warp(mine);
    const std::size_t group = threadIdx.x % 32 / 4;
    for (std::size_t i = 0; i != 8; ++i) {
      const std::size_t matrix = i / 2;
      const std::size_t place = std::size_t{threadIdx.x} % 4 * 2 + i % 2;
      mine[i] = Transposes ? rows[8 * matrix + place][group] : rows[8 * matrix + group][place];
    }
    std::memcpy(static_cast<void*>(registers), mine.data(), 16);
  }
};

/// mma.m16n8k32 of bytes, m16n8k16 of halves, or m16n8k8 of TF32, whose rounding it leaves out.
template <class Sum, class T>
void mma(Sum* sums, const T* left, const T* right) {
  constexpr std::size_t each = 4 / sizeof(T);  // In a register.
  T operands[6 * each];
  std::memcpy(operands, left, 16);
  std::memcpy(operands + 4 * each, right, 8);
  struct held {
    Sum values[6 * each];
  } mine{};
  std::copy_n(operands, 6 * each, mine.values);
  const held* const lanes = share_with_warp(mine).data();
  for (std::size_t i = 0; i != 4; ++i) {
    const std::size_t row = threadIdx.x % 32 / 4 + i / 2 * 8;
    const std::size_t column = std::size_t{threadIdx.x} % 4 * 2 + i % 2;
    for (std::size_t k = 0; k != 8 * each; ++k) {
      const std::size_t member = k / each % 4;
      const std::size_t upper = k / each / 4;
      sums[i] += lanes[row % 8 * 4 + member].values[(2 * upper + row / 8) * each + k % each] *
                 lanes[column * 4 + member].values[(4 + upper) * each + k % each];
    }
  }
}
}  // namespace ptx
