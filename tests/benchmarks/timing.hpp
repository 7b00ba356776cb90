#pragma once
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>

/// Makes the compiler produce `value` in memory, and forget what memory holds.
template <class T>
inline void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

template <class Job>
[[gnu::noinline]] double nanoseconds_per_call(std::size_t calls, Job& job) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < calls; ++i) job(i);
  const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
  return elapsed.count() / static_cast<double>(calls);
}

/// Times dimlit and a peer in turn, and prints the best round of each, separated by tabs.
void compare(const char* job, const char* peer, std::size_t calls, auto ours, auto theirs) {
  double our_best = 1e18;
  double their_best = 1e18;
  for (int round = 0; round < 201; ++round) {
    our_best = std::min(our_best, nanoseconds_per_call(calls, ours));
    their_best = std::min(their_best, nanoseconds_per_call(calls, theirs));
  }
  std::printf("%s\t%s\t%.2f\t%.2f\n", job, peer, our_best, their_best);
}
