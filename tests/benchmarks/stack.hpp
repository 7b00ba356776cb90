#pragma once
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstddef>

/// Runs a job on a painted stack.
inline std::ptrdiff_t stack_used_by(void (*job)()) {
  constexpr unsigned char paint = 0xA5;
  static std::array<unsigned char, 1 << 18> stack;
  job();  // So that the dynamic linker's work is not counted.
  stack.fill(paint);
  ucontext_t caller{};
  ucontext_t callee{};
  getcontext(&callee);
  callee.uc_stack = {stack.data(), 0, stack.size()};
  callee.uc_link = &caller;
  makecontext(&callee, job, 0);
  swapcontext(&caller, &callee);
  return stack.end() - std::ranges::find_if(stack, [](unsigned char byte) { return byte != paint; });
}
