#pragma once
#include <dimlit/nvidia.hpp>

#include "ptx.cuh"

namespace dl = dimlit;

/// An array for shared memory, which `moves` copies from or to global memory, and which `uses` read or write.
template <class T>
constexpr auto proved_array(auto shape, auto moves, auto... uses) {
  constexpr auto tile = dl::shared_tile<T>(shape, moves, uses...);
  static_assert((dl::bank_conflicts<T>(tile, moves) + ... + dl::bank_conflicts<T>(tile, uses)) == 0);
  // In a wide matrix, a warp's 32 vectors fill each sector of 32 bytes that they touch.
  static_assert(dl::sectors<T>(dl::pitched<-2, 4096>(moves.tile()), moves) == moves.values()["V"] * sizeof(T));
  return dl::array<T, decltype(tile)>{};
}
