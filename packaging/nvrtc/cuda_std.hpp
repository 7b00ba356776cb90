#pragma once
// NVRTC has no standard library. This folder stands in for the part that dimlit uses, mostly with CUDA's own.
#include <cuda/std/concepts>
#include <cuda/std/cstddef>

namespace std {
using namespace ::cuda::std;

// dimlit specialises this, and a kernel has no use for it.
template <class T>
struct hash;
}  // namespace std
