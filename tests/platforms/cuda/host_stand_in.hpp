#pragma once
#include <array>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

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
#define __launch_bounds__(threads)
#define __shared__ static

struct grid_place {
  unsigned x = 1;
  unsigned y = 1;
};

/// The tests use only values that a half holds exactly.
struct __half2 {
  float x;
  float y;
};

inline __half2 __floats2half2_rn(float x, float y) { return {x, y}; }

inline thread_local grid_place threadIdx;
inline thread_local grid_place blockIdx;

struct stand_in_warp {
  thread_barrier together{32};
  float a[16][16]{};
  float b[8][16]{};
};

inline thread_barrier* block_barrier = nullptr;
inline thread_local stand_in_warp* this_warp = nullptr;

inline void __syncthreads() { block_barrier->arrive_and_wait(); }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

/// Which thread has which element follows the PTX manual's formulas for mma.m16n8k16, and not dimlit's mappings.
inline void mma_m16n8k16(float* sums, const __half2* a, const __half2* b) {
  const std::size_t group = threadIdx.x % 32 / 4;
  const std::size_t member = threadIdx.x % 4;
  const auto put = [&](float* row, std::size_t half, __half2 pair) {
    row[8 * half + 2 * member] = pair.x;
    row[8 * half + 2 * member + 1] = pair.y;
  };
  for (std::size_t i = 0; i != 4; ++i) put(this_warp->a[group + i % 2 * 8], i / 2, a[i]);
  for (std::size_t i = 0; i != 2; ++i) put(this_warp->b[group], i, b[i]);
  this_warp->together.arrive_and_wait();
  for (std::size_t i = 0; i != 4; ++i) {
    for (std::size_t k = 0; k != 16; ++k)
      sums[i] += this_warp->a[group + i / 2 * 8][k] * this_warp->b[2 * member + i % 2][k];
  }
  this_warp->together.arrive_and_wait();
}

template <class T>
using device_vector = std::vector<T>;

/// Returns no time, since that would say nothing of a GPU.
double launch(auto kernel, grid_place blocks, unsigned threads, const auto&... arguments) {
  thread_barrier barrier{threads};
  block_barrier = &barrier;
  std::deque<stand_in_warp> warps(threads / 32);
  std::vector<std::thread> running;
  running.reserve(threads);
  for (unsigned id = 0; id != threads; ++id) {
    running.emplace_back([&, id] {
      threadIdx.x = id;
      this_warp = &warps[id / 32];
      for (unsigned block = 0; block != blocks.x * blocks.y; ++block) {
        blockIdx = {block % blocks.x, block / blocks.x};
        kernel(arguments...);
        __syncthreads();
      }
    });
  }
  for (std::thread& next : running) next.join();
  return 0;
}
