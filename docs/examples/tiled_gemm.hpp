#pragma once
#include <boost/hana/at_key.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/range.hpp>
#include <dimlit/dimlit.hpp>
#include <dimlit/hana.hpp>

/// Calls `body` with 0, 1, ... as constants, for the extent of one dimension, which must be static.
template <char Name>
static void unroll(dimlit::typed_shape auto s, auto body) {
  namespace hana = boost::hana;
  const auto extent = hana::at_key(s, hana::string_c<Name>);
  hana::for_each(hana::make_range(hana::integral_c<typename decltype(s)::index_type, 0>, extent), body);
}

/// c = a * b, a 4 by 8 tile of c at a time. M and N must be static multiples of those; K may be anything.
[[gnu::flatten, gnu::noinline]] static void tiled_gemm(dimlit::any_view auto a, dimlit::any_view auto b,
                                                       dimlit::any_view auto c) {
  namespace dl = dimlit;
  static_cast<void>(dl::refine(dl::matmul(a.shape(), b.shape()), c.shape()));
  dl::for_each_index(dl::tile_grid<"M=4, N=8">(c.shape()), [&](auto place) {
    const auto rows = dl::tile<"M=4">(a, place["M"]);
    const auto columns = dl::tile<"N=8">(b, place["N"]);
    const auto out = dl::tile<"M=4, N=8">(c, place);
    float sums[4 * 8]{};
    const dl::view sum{sums, out.shape()};
    for (std::int64_t k = 0; k < a.shape()["K"]; ++k) {
      // N is a plain loop, which g++ 12 vectorises more surely than unrolled statements.
      unroll<'M'>(out.shape(), [&](auto m) {
        for (std::int64_t n = 0; n < out.shape()["N"]; ++n) sum(m, n) += rows(m, k) * columns(k, n);
      });
    }
    unroll<'M'>(out.shape(), [&](auto m) { unroll<'N'>(out.shape(), [&](auto n) { out(m, n) = sum(m, n); }); });
  });
}
