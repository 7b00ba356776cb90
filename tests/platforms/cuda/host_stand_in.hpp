#pragma once
#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "stand_in_half.hpp"

/// MinGW's `std::barrier` hangs under Wine.
class thread_barrier {
 public:
  explicit thread_barrier(unsigned threads) : threads_(threads) {}

  void arrive_and_wait() {
    std::unique_lock<std::mutex> lock{mutex_};
    const std::size_t when_full = (arrivals_ / threads_ + 1) * threads_;
    if (++arrivals_ == when_full) filled_.notify_all();
    filled_.wait(lock, [&] { return arrivals_ >= when_full; });
  }

 private:
  std::size_t threads_;
  std::size_t arrivals_ = 0;
  std::mutex mutex_;
  std::condition_variable filled_;
};

// Enough of CUDA to run the example kernels on a host. Blocks run one after another, each thread of a block on a
// thread. NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
#define __global__ inline
#define __device__
#define __launch_bounds__(...)
#define __shared__ static
#define __grid_constant__

struct grid_place {
  unsigned x = 1;
  unsigned y = 1;
  unsigned z = 1;
};

struct alignas(16) uint4 {
  unsigned words[4];
};

using std::max;
using std::min;

inline thread_local grid_place threadIdx;
inline thread_local grid_place blockIdx;
inline grid_place gridDim;

inline thread_barrier* block_barrier = nullptr;
inline thread_local thread_barrier* warp_barrier = nullptr;

inline void __syncthreads() { block_barrier->arrive_and_wait(); }

/// Every lane's value. Two places take turns, since no lane can be more than one exchange ahead of another.
template <class T>
const std::array<T, 32>& share_with_warp(const T& mine) {
  static std::array<T, 32> places[32][2];
  static thread_local unsigned turn = 0;
  std::array<T, 32>& lanes = places[threadIdx.x / 32][turn ^= 1];
  lanes[threadIdx.x % 32] = mine;
  warp_barrier->arrive_and_wait();
  return lanes;
}

inline float __shfl_xor_sync(unsigned /*lanes*/, float value, unsigned bits) {
  return share_with_warp(value)[threadIdx.x % 32 ^ bits];
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

template <class T>
using device_vector = std::vector<T>;

struct launch_size {
  grid_place blocks;
  unsigned threads;
  std::size_t shared_bytes = 0;
};

/// Returns no time, since that would say nothing of a GPU.
double launch(auto kernel, launch_size size, const auto&... arguments) {
  thread_barrier barrier{size.threads};
  block_barrier = &barrier;
  gridDim = size.blocks;
  std::deque<thread_barrier> warps;
  while (warps.size() != size.threads / 32) warps.emplace_back(32U);
  std::vector<std::thread> running;
  running.reserve(size.threads);
  for (unsigned id = 0; id != size.threads; ++id) {
    running.emplace_back([&, id] {
      threadIdx.x = id;
      warp_barrier = &warps[id / 32];
      for (unsigned block = 0; block != gridDim.x * gridDim.y * gridDim.z; ++block) {
        blockIdx = {block % gridDim.x, block / gridDim.x % gridDim.y, block / gridDim.x / gridDim.y};
        kernel(arguments...);
        __syncthreads();
      }
    });
  }
  for (std::thread& next : running) next.join();
  return 0;
}
