#pragma once
#include "staging.cuh"

// c = a * transpose(b) on tensor cores, for any M, N and K. Each block makes one tile of c, through three stages.
namespace tensor_core_gemm {
using A = dl::aligned_view<const half, dl::shape<"M, K", int>>;
using B = dl::aligned_view<const half, dl::shape<"N, K", int>>;
using C = dl::aligned_view<half, dl::shape<"M, N", int>>;

template <int M, int N, int K>
union tiles {
  struct {
    shared_array<dl::formatted<"S=3, M={}, K={}", M, K>, K> a;
    shared_array<dl::formatted<"S=3, N={}, K={}", N, K>, K> b;
  } in;
  shared_array<dl::formatted<"M={}, N={}", M, N>, N> c;
};

template <int M = 128, int N = 128, int K = 64, int WarpsM = 2, int WarpsN = 2, int Threads = 32 * WarpsM * WarpsN>
__global__ void __launch_bounds__(Threads, 2) kernel(A a, B b, C c) {
  using dl::at, dl::formatted, dl::nvidia::ldmatrix, dl::nvidia::rows;
  constexpr auto op =
      dl::across<formatted<"M={}, N={}", WarpsM, WarpsN>>(dl::repeat<"N", 2>(dl::nvidia::mma<16, 8, 16>{}));
  constexpr by_rows<"M", "K", K, Threads> a_loads;
  constexpr by_rows<"N", "K", K, Threads> b_loads;
  constexpr by_rows<"M", "N", N, Threads> stores;
  auto& smem = ptx::shared<tiles<M, N, K>>();
  static_cast<void>(dl::refine(dl::select<"K">(a.shape()), dl::select<"K">(b.shape())));
  const auto mine = [](auto&& x, auto d) { return dl::partition(x, d, threadIdx.x % Threads); };
  const auto ga =
      mine(dl::whole_tile<formatted<"M={}", M>>(dl::round_up<formatted<"M={}, K={}", M, K>>(a), blockIdx.y), a_loads);
  const auto gb =
      mine(dl::whole_tile<formatted<"N={}", N>>(dl::round_up<formatted<"N={}, K={}", N, K>>(b), blockIdx.x), b_loads);
  const auto steps = static_cast<unsigned>(ga.shape()["K"]);
  const auto load = [&](unsigned step, unsigned stage) {
    if (step < steps) dl::copy(ga[at<"K">(step)], mine(smem.in.a, a_loads)[stage], ptx::cp_async{});
    if (step < steps) dl::copy(gb[at<"K">(step)], mine(smem.in.b, b_loads)[stage], ptx::cp_async{});
    ptx::commit();
  };
  auto fa = dl::fragment<half>(dl::select<"M K">(smem.in.a.shape()), op.a);
  auto fb = dl::fragment<half>(dl::select<"N K">(smem.in.b.shape()), op.b);
  auto sums = dl::fragment<float>(smem.c.shape(), op.c);
  const auto read = [&](unsigned s, int k) {
    dl::copy(mine(smem.in.a, ldmatrix<"K">(op.a))[s][at<"K">(k)], rows(fa, op.a)[at<"K">(k)], ptx::ldmatrix<>{});
    dl::copy(mine(smem.in.b, ldmatrix<"K">(op.b))[s][at<"K">(k)], rows(fb, op.b)[at<"K">(k)], ptx::ldmatrix<>{});
  };
  load(0, 0), load(1, 1);
  ptx::wait<1>(), __syncthreads();
  read(0, 0);
#pragma unroll 1
  for (unsigned step = 0, reading = 0, writing = 2; step < steps; ++step) {
#pragma unroll
    for (int k = 0; k < K / 16; ++k) {
      if (k == K / 16 - 1) ptx::wait<1>(), __syncthreads(), reading = reading == 2 ? 0 : reading + 1;
      read(reading, (k + 1) % (K / 16));
      if (k == 0) load(step + 2, writing), writing = reading;
      dl::for_each_index(dl::reduce<"half", "pair">(sums.shape()), [&](auto i) {
        const auto [m, n, j] = i;
        ptx::mma(&sums(m, n, j, 0, 0), &fa(m, k, 0, 0, 0), &fb(n, k, j, 0, 0));
      });
    }
  }
  ptx::wait<0>(), __syncthreads();
  dl::copy(sums, mine(smem.c, op.c));
  __syncthreads();
  dl::copy(mine(smem.c, stores),
           mine(dl::padded_tile<formatted<"M={}, N={}", M, N>>(c, blockIdx.y, blockIdx.x), stores));
}
}  // namespace tensor_core_gemm
