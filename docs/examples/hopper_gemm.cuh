#pragma once
#include <dimlit/cuda.hpp>

#include "hopper_ptx.cuh"

// c = a * transpose(b) on Hopper, for any M, N and K from 1 up. One thread of a producer warp has the copy engine fill
// four stages, and two warpgroups multiply them. The engine reads zeros past an edge, and writes nothing there.
namespace hopper_gemm {
namespace dl = dimlit;

using A = dl::aligned_view<const half, dl::shape<"M, K", int>>;
using B = dl::aligned_view<const half, dl::shape<"N, K", int>>;
using C = dl::aligned_view<half, dl::shape<"M, N", int>>;

constexpr auto a_tile = dl::nvidia::swizzled_tile<half>(dl::shape<"M=128, K=64", int>{});
constexpr auto b_tile = dl::nvidia::swizzled_tile<half>(dl::shape<"N=256, K=64", int>{});
constexpr auto c_tile = dl::nvidia::swizzled_tile<half>(dl::shape<"M=128, N=256", int>{});
using a_map = decltype(dl::nvidia::tensor_map(A{}, a_tile));
using b_map = decltype(dl::nvidia::tensor_map(B{}, b_tile));
using c_map = decltype(dl::nvidia::tensor_map(C{}, c_tile));

constexpr auto op = dl::across<"M=2">(dl::nvidia::wgmma<256>{});
static_assert(dl::bank_conflicts<half>(c_tile, op.c) == 0);
constexpr unsigned stages = 4, consumers = 256, threads = consumers + 32;

struct operands {
  dl::array<half, decltype(a_tile)> a;
  dl::array<half, decltype(b_tile)> b;
};

struct alignas(1024) shared {
  union {
    operands in[stages];
    dl::array<half, decltype(c_tile)> c;
  };
  ptx::barrier full[stages], empty[stages];
};

struct arguments {
  CUtensorMap a, b, c;
  unsigned steps;
};

inline arguments prepare(A a, B b, C c) {
  using dl::nvidia::encode, dl::nvidia::tensor_map;
  static_cast<void>(dl::refine(dl::matmul(a.shape(), dl::transpose(b.shape())), c.shape()));
  return {encode(tensor_map(a, a_tile)), encode(tensor_map(b, b_tile)), encode(tensor_map(c, c_tile)),
          static_cast<unsigned>(dl::tile_grid<"K=64">(a)["K"])};
}

__global__ void __launch_bounds__(threads) kernel(const __grid_constant__ arguments p) {
  using dl::nvidia::wgmma_descriptor;
  auto& smem = ptx::shared<shared>();
  if (threadIdx.x < stages) smem.full[threadIdx.x].init(1), smem.empty[threadIdx.x].init(consumers / 32);
  ptx::fence_for_engine(), __syncthreads();
  auto sums = dl::fragment<float>(smem.c.shape(), op.c);
  if (const unsigned group = ptx::warpgroup(); group < 2) {
#pragma unroll 1
    for (unsigned step = 0; step < p.steps; ++step) {
      const unsigned stage = step % stages;
      smem.full[stage].wait(step / stages % 2);
      ptx::wgmma_fence();
#pragma unroll
      for (int k = 0; k < 4; ++k) {
        ptx::wgmma(sums.data(), wgmma_descriptor(dl::tile<"M=64, K=16">(smem.in[stage].a, group, k)),
                   wgmma_descriptor(dl::tile<"K=16">(smem.in[stage].b, k)));
      }
      ptx::wgmma_commit(), ptx::wgmma_wait<1>(sums.data());
      if (step != 0 && threadIdx.x % 32 == 0) smem.empty[(step - 1) % stages].arrive();
    }
    ptx::wgmma_wait<0>(sums.data());
  } else if (threadIdx.x == consumers) {
#pragma unroll 1
    for (unsigned step = 0; step < p.steps; ++step) {
      const unsigned stage = step % stages;
      if (step >= stages) smem.empty[stage].wait((step / stages - 1) % 2);
      smem.full[stage].arrive_and_expect(a_map::tile_bytes + b_map::tile_bytes);
      for (const auto& [offset, at] : a_map::boxes_of_tile(blockIdx.y, step))
        ptx::load_box(smem.in[stage].a.data() + offset, p.a, at[0], at[1], smem.full[stage]);
      for (const auto& [offset, at] : b_map::boxes_of_tile(blockIdx.x, step))
        ptx::load_box(smem.in[stage].b.data() + offset, p.b, at[0], at[1], smem.full[stage]);
    }
  }
  __syncthreads();
  if (threadIdx.x < consumers) dl::copy(sums, dl::partition(smem.c, op.c, threadIdx.x));
  ptx::fence_for_engine(), __syncthreads();
  if (threadIdx.x != 0) return;
  for (const auto& [offset, at] : c_map::boxes_of_tile(blockIdx.y, blockIdx.x))
    ptx::store_box(smem.c.data() + offset, p.c, at[0], at[1]);
  ptx::finish_stores();
}
}  // namespace hopper_gemm
