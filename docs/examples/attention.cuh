#pragma once
#include <cmath>

#include "staging.cuh"

// FlashAttention-2, forward: causal, with grouped heads and a paged cache, for any length. A warp has 16 queries.
namespace attention {
template <int D>
struct operands {
  template <class T>
  using tokens = dl::aligned_view<T, dl::shape<dl::formatted<"B, S, H, D={}", D>, int>>;
  using input = tokens<const half>;
  using output = tokens<half>;
  using cache = dl::aligned_view<const half, dl::shape<dl::formatted<"page, S=16, H, D={}", D>>>;  // May pass 2^31.
};
using page_table = dl::packed_view<const int, dl::shape<"B, page", int>>;

// It needs shared memory for three tiles of S by D.
template <int D = 128, int Warps = 4, int S = 16 * Warps, class P = operands<D>>
__global__ void __launch_bounds__(32 * Warps, 2)
    kernel(typename P::input q, typename P::cache k, typename P::cache v, page_table table, typename P::output o) {
  using dl::at, dl::formatted, dl::nvidia::ldmatrix, dl::nvidia::rows;
  constexpr auto op = dl::across<formatted<"M={}", Warps>>(dl::repeat<"N", 2>(dl::nvidia::mma<16, 8, 16>{}));
  constexpr auto q_op = dl::rename<"M -> S, K -> D">(op.a);
  constexpr auto k_op = dl::rename<"N -> S, K -> D">(op.b);
  constexpr auto p_op = dl::rename<"K -> N">(op.a);
  constexpr auto v_op = dl::rename<"K -> S, N -> D">(op.b);
  constexpr auto o_op = dl::rename<"M -> S, N -> D">(op.c);
  constexpr auto row_loads = dl::coalesced<half, 32 * Warps>(dl::shape<formatted<"S=16, D={}", D>>{});
  constexpr auto page_loads = dl::repeat<"S", 16 / row_loads.tile()["S"], "row">(row_loads);
  constexpr auto loads = dl::repeat<"S", Warps, "part">(page_loads);
  constexpr dl::shape<formatted<"M={}, N={}", S, S>, int> square;
  using tile = decltype(proved_array<half>(dl::shape<formatted<"S={}, D={}", S, D>, int>{}, loads, ldmatrix<"D">(q_op),
                                           ldmatrix<"D">(k_op), ldmatrix<"D">(v_op), o_op));
  auto& smem = ptx::shared<tile[3]>();
  tile &sq = smem[0], &sk = smem[1], &sv = smem[2];
  const unsigned last = gridDim.x - 1 - blockIdx.x;
  const int head = static_cast<int>(blockIdx.y);
  const int shared_head = head / (q.shape()["H"] / static_cast<int>(k.shape()["H"]));
  const auto mine = [](auto&& x, auto d) { return dl::partition(x, d, threadIdx.x % (32 * Warps)); };
  const auto of_head = [&](auto x) {
    return mine(dl::round_up<formatted<"S={}", S>>(dl::pick(x, at<"B">(blockIdx.z), at<"H">(head))), loads);
  };
  const auto gq = of_head(q);  // (S=tiles, D, part, row, V), which is inside where the sequence is
  const auto load = [&](const auto& from, tile& to, unsigned j) {
    const auto pages = mine(from[at<"H">(shared_head)], page_loads);
#pragma unroll
    for (unsigned p = 0; p < Warps; ++p) {
      const int page = gq.inside(j, 0, p, 0, 0) ? table(blockIdx.z, Warps * j + p) : 0;
      for (int r = 0; r < page_loads.values()["row"]; ++r)
        dl::copy(dl::pick(pages, at<"page">(page), at<"row">(r)),
                 dl::pick(mine(to, loads), at<"part">(p), at<"row">(r)), ptx::cp_async{gq.inside(j, 0, p, r, 0)});
    }
    ptx::commit();
  };
  constexpr unsigned row_lanes = dl::lanes_sharing<"M">(op.c);
  const auto along_row = [](float x, auto join) {
    for (unsigned bit = 1; bit < 32; bit *= 2) x = row_lanes & bit ? join(x, __shfl_xor_sync(~0U, x, bit)) : x;
    return x;
  };
  dl::copy(gq[last], mine(sq, loads), ptx::cp_async{});
  ptx::commit();
  load(k, sk, 0);
  ptx::wait<1>(), __syncthreads();
  auto fq = dl::fragment<half>(tile::shape(), q_op);
  dl::copy(mine(sq, ldmatrix<"D">(q_op)), rows(fq, q_op), ptx::ldmatrix<>{});
  auto out = dl::fragment<float>(tile::shape(), o_op);
  float top[2] = {-INFINITY, -INFINITY}, sum[2] = {};
  const float scale = 1.44269504F / sqrtf(D);  // In base 2.
#pragma unroll 1
  for (unsigned j = 0; j <= last; ++j) {
    ptx::wait<0>(), __syncthreads();
    load(v, sv, j);
    auto s = dl::fragment<float>(square, op.c);
    dl::for_each_index(dl::shape<formatted<"D={}, S={}", D / 16, Warps>, int>{}, [&](auto i) {
      auto fk = dl::fragment<half>(k_op.tile(), k_op);
      dl::copy(dl::pick(mine(sk, ldmatrix<"D">(k_op)), i["S"], i["D"]), rows(fk, k_op), ptx::ldmatrix<>{});
      for (int n = 0; n < 2; ++n) ptx::mma(&s(0, i["S"], n, 0, 0), &fq(0, i["D"], 0, 0, 0), &fk(0, 0, n, 0, 0));
    });
    ptx::wait<0>(), __syncthreads();
    if (j < last) load(k, sk, j + 1);
    const auto where = mine(dl::coordinates(square), op.c);
    if (j == last)
      dl::for_each_index(s.shape(), [&](auto i) { s(i) = where(i)["N"] > where(i)["M"] ? -INFINITY : s(i); });
    float now[2] = {top[0], top[1]}, fix[2];
    dl::for_each_index(s.shape(), [&](auto i) { now[i["half"]] = fmaxf(now[i["half"]], s(i)); });
    for (int h = 0; h < 2; ++h) {
      now[h] = along_row(now[h], [](float x, float y) { return fmaxf(x, y); });
      fix[h] = exp2f((top[h] - now[h]) * scale);
      sum[h] *= fix[h];
      top[h] = now[h];
    }
    dl::for_each_index(out.shape(), [&](auto i) { out(i) *= fix[i["half"]]; });
    dl::for_each_index(s.shape(), [&](auto i) { sum[i["half"]] += s(i) = exp2f((s(i) - top[i["half"]]) * scale); });
    auto fp = dl::fragment<half>(square, p_op);
    dl::copy(dl::redistribute(s, op.c, p_op), fp);
    dl::for_each_index(dl::shape<formatted<"S={}, D={}", Warps, D / 16>, int>{}, [&](auto i) {
      auto fv = dl::fragment<half>(v_op.tile(), v_op);
      dl::copy(dl::pick(mine(sv, ldmatrix<"D">(v_op)), i["S"], i["D"]), rows(fv, v_op),
               ptx::ldmatrix<dl::nvidia::transposes<"D">(v_op)>{});
      for (int n = 0; n < 2; ++n) ptx::mma(&out(0, i["D"], n, 0, 0), &fp(0, i["S"], 0, 0, 0), &fv(0, 0, n, 0, 0));
    });
  }
  for (float& row : sum) row = 1 / along_row(row, [](float x, float y) { return x + y; });
  dl::for_each_index(out.shape(), [&](auto i) { out(i) *= sum[i["half"]]; });
  dl::copy(out, mine(sq, o_op));
  __syncthreads();
  dl::copy(mine(sq, loads), of_head(o)[last]);
}
}  // namespace attention
