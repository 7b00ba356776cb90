#pragma once
#include "staging.cuh"

// c = a * transpose(b) on tensor cores, for any M, N and K. Each block makes one tile of c, through three stages.
namespace tensor_core_gemm {
template <class T, int M, int N, int K, int WarpsM, int WarpsN>
struct plan {
  using sum = std::conditional_t<std::is_integral_v<T>, int, float>;
  using product = std::conditional_t<sizeof(T) == 2, T, sum>;
  using A = dl::aligned_view<const T, dl::shape<"M, K", int>>;
  using B = dl::aligned_view<const T, dl::shape<"N, K", int>>;
  using C = dl::aligned_view<product, dl::shape<"M, N", int>>;

  static constexpr int threads = 32 * WarpsM * WarpsN;
  static constexpr auto op = dl::across<dl::formatted<"M={}, N={}", WarpsM, WarpsN>>(
      dl::repeat<"N", 2>(dl::nvidia::mma<16, 8, 32 / sizeof(T), 8 * sizeof(T)>{}));
  static constexpr dl::shape<dl::formatted<"M={}, K={}", M, K>, int> a_tile{};
  static constexpr dl::shape<dl::formatted<"N={}, K={}", N, K>, int> b_tile{};
  static constexpr dl::shape<dl::formatted<"M={}, N={}", M, N>, int> c_tile{};
  static constexpr auto a_loads = dl::coalesced<T, threads>(a_tile);
  static constexpr auto b_loads = dl::coalesced<T, threads>(b_tile);
  static constexpr auto stores = dl::coalesced<product, threads>(c_tile);

  union shared {
    struct {
      decltype(proved_array<T>(a_tile, a_loads, dl::nvidia::ldmatrix<"K">(op.a))) a[3];
      decltype(proved_array<T>(b_tile, b_loads, dl::nvidia::ldmatrix<"K">(op.b))) b[3];
    } in;
    decltype(proved_array<product>(c_tile, stores, op.c)) c;
  };
};

template <class T = half, int M = 128, int N = 128, int K = 64, int WarpsM = 2, int WarpsN = 2,
          class P = plan<T, M, N, K, WarpsM, WarpsN>>
__global__ void __launch_bounds__(P::threads, 2) kernel(typename P::A a, typename P::B b, typename P::C c) {
  using dl::at, dl::formatted, dl::nvidia::ldmatrix, dl::nvidia::rows;
  auto& smem = ptx::shared<typename P::shared>();
  static_cast<void>(dl::refine(dl::select<"K">(a.shape()), dl::select<"K">(b.shape())));
  const auto mine = [](auto&& x, auto d) { return dl::partition(x, d, threadIdx.x % P::threads); };
  const auto strip_a = dl::whole_tile<formatted<"M={}", M>>(dl::round_up<formatted<"M={}, K={}", M, K>>(a), blockIdx.y);
  const auto strip_b = dl::whole_tile<formatted<"N={}", N>>(dl::round_up<formatted<"N={}, K={}", N, K>>(b), blockIdx.x);
  const auto ga = mine(dl::rearrange<"M (step K) -> step M K", formatted<"K={}", K>>(strip_a), P::a_loads);
  const auto gb = mine(dl::rearrange<"N (step K) -> step N K", formatted<"K={}", K>>(strip_b), P::b_loads);
  const auto steps = static_cast<unsigned>(ga.shape()["step"]);
  const auto load = [&](unsigned step, unsigned stage) {
    if (step < steps) dl::copy(ga[step], mine(smem.in.a[stage], P::a_loads), ptx::cp_async{});
    if (step < steps) dl::copy(gb[step], mine(smem.in.b[stage], P::b_loads), ptx::cp_async{});
    ptx::commit();
  };
  auto fa = dl::fragment<T>(P::a_tile, P::op.a);
  auto fb = dl::fragment<T>(P::b_tile, P::op.b);
  auto sums = dl::fragment<typename P::sum>(P::c_tile, P::op.c);
  constexpr int slices = fa.shape()["K"];
  const auto read = [&](unsigned s, int k) {
    dl::copy(mine(smem.in.a[s], ldmatrix<"K">(P::op.a))[at<"K">(k)], rows(fa, P::op.a)[at<"K">(k)], ptx::ldmatrix<>{});
    dl::copy(mine(smem.in.b[s], ldmatrix<"K">(P::op.b))[at<"K">(k)], rows(fb, P::op.b)[at<"K">(k)], ptx::ldmatrix<>{});
  };
  const auto multiply = [&](int k) {
    dl::for_each_index(dl::reduce<"half", "pair">(sums.shape()), [&](auto i) {
      const auto [m, n, j] = i;
      ptx::mma(&sums(m, n, j, 0, 0), &fa(m, k, 0, 0, 0), &fb(n, k, j, 0, 0));
    });
  };
  load(0, 0), load(1, 1);
  ptx::wait<1>(), __syncthreads();
  read(0, 0);
#pragma unroll 1
  for (unsigned step = 0, reading = 0, writing = 2; step < steps; ++step) {
#pragma unroll
    for (int k = 0; k < slices; ++k) {
      if (k == 0) load(step + 2, writing), writing = reading;
      if (k == slices - 1) ptx::wait<1>(), __syncthreads(), reading = reading == 2 ? 0 : reading + 1;
      // The next slice is read first, unless it goes into the same registers.
      slices == 1 ? (multiply(k), read(reading, 0)) : (read(reading, (k + 1) % slices), multiply(k));
    }
  }
  ptx::wait<0>(), __syncthreads();
  dl::copy(sums, mine(smem.c, P::op.c));
  __syncthreads();
  dl::copy(mine(smem.c, P::stores),
           mine(dl::padded_tile<formatted<"M={}, N={}", M, N>>(c, blockIdx.y, blockIdx.x), P::stores));
}
}  // namespace tensor_core_gemm
