// One layer of a decoder with a key-value cache and grouped-query attention: 32 heads share 8 heads of keys.
#pragma once
#include <dimlit/dimlit.hpp>

namespace transformer {
namespace dl = dimlit;
using dl::shape;

/// It only states shapes, so it serves symbolic and plain ones alike. `visit` hears of each activation.
constexpr auto layer(const auto& tokens, const auto& cache, const auto& mask, auto visit) {
  const auto x = dl::gather<"V">(shape<"V=32000, E=4096">{}, tokens);
  const auto q = dl::rearrange<"B S (G R D) -> B G R S D", "G=8, D=128">(dl::matmul(x, shape<"E=4096, 4096">{}));
  const auto fresh = dl::rearrange<"B T (G D) -> B G T D", "G=8">(dl::matmul(x, shape<"E=4096, 1024">{}));
  const auto keys = dl::concat<"T">(cache, fresh);
  const auto shared = dl::unsqueeze<2, "R">(keys);
  const auto scores = dl::matmul(q, dl::permute<"BGRDT">(shared));
  const auto weights = dl::broadcast(scores, dl::relayout<"BGRST">(mask));
  const auto heads = dl::matmul(weights, shared);
  const auto attended = dl::refine(x, dl::rearrange<"B G R S D -> B S (G R D)">(heads));
  const auto hidden = dl::matmul(attended, shape<"E=4096, F=14336">{});
  const auto output = dl::refine(attended, dl::matmul(hidden, shape<"F=14336, E=4096">{}));
  const auto logits = dl::matmul(dl::squeeze<"S">(dl::slice<"S", -1, INT64_MAX>(output)), shape<"E=4096, V=32000">{});
  visit("embedded", x);
  visit("queries ", q);
  visit("keys    ", keys);
  visit("scores  ", weights);
  visit("heads   ", heads);
  visit("hidden  ", hidden);
  visit("logits  ", logits);
  return logits;
}
}  // namespace transformer
