#pragma once
#include <algorithm>
#include <cmath>
#include <dimlit/dimlit.hpp>

// One step of a Llama-style decoder.
namespace decoder {
namespace dl = dimlit;
using dl::at;

// A dimension with no name takes any name, and a ? any extent.
using vector = dl::packed_view<float, dl::shape<"?">>;
using const_vector = dl::packed_view<const float, dl::shape<"?">>;
using matrix = dl::packed_view<const float, dl::shape<"?, ?">>;

inline void rms_norm(vector out, const_vector x, const_vector scale) {
  const auto size = dl::match<"D, D, D">(out, x, scale)["D"];
  float squares = 0;
  for (std::int64_t i = 0; i < size; ++i) squares += x[i] * x[i];
  const float factor = 1 / std::sqrt(squares / static_cast<float>(size) + 1e-5F);
  for (std::int64_t i = 0; i < size; ++i) out[i] = x[i] * factor * scale[i];
}

inline float dot(const_vector a, const_vector b) {
  float sum = 0;
  for (std::int64_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

inline void project(vector out, matrix weights, const_vector x) {
  const auto rows = dl::match<"O, O I, I">(out, weights, x)["O"];
  for (std::int64_t row = 0; row < rows; ++row) out[row] = dot(weights[row], x);
}

inline void softmax(vector x) {
  float most = x[0];
  for (std::int64_t i = 1; i < x.size(); ++i) most = std::max(most, x[i]);
  float sum = 0;
  for (std::int64_t i = 0; i < x.size(); ++i) sum += x[i] = std::exp(x[i] - most);
  for (std::int64_t i = 0; i < x.size(); ++i) x[i] /= sum;
}

/// Turns each pair of each head by an angle that grows with the position.
inline void rope(dl::packed_view<float, dl::shape<"H, D">> heads, std::int64_t position) {
  const auto pairs = dl::rearrange<"H (P two) -> H P two">(heads, at<"two">(2));
  for (std::int64_t p = 0; p < pairs.shape()["P"]; ++p) {
    const float angle =
        static_cast<float>(position) * std::pow(1e4F, -static_cast<float>(p) / static_cast<float>(pairs.shape()["P"]));
    const float cos = std::cos(angle);
    const float sin = std::sin(angle);
    for (std::int64_t h = 0; h < pairs.shape()["H"]; ++h) {
      const auto pair = pairs[h][p];
      const float first = pair[0];
      pair[0] = first * cos - pair[1] * sin;
      pair[1] = first * sin + pair[1] * cos;
    }
  }
}

template <int Heads, int KvHeads, int D, int Hidden>
struct layer {
  static constexpr int width = Heads * D;

  template <int Out, int In>
  using weights = dl::packed_view<const float, dl::shape<dl::formatted<"O={}, I={}", Out, In>>>;
  using scales = dl::packed_view<const float, dl::shape<dl::formatted<"E={}", width>>>;
  using state = dl::packed_view<float, dl::shape<dl::formatted<"E={}", width>>>;
  using cache = dl::packed_view<float, dl::shape<dl::formatted<"S=?, H={}, D={}", KvHeads, D>>>;

  // These are null until a model is loaded.
  scales attention_norm, feed_norm;
  weights<width, width> query, output;
  weights<KvHeads * D, width> key, value;
  weights<Hidden, width> gate, up;
  weights<width, Hidden> down;

  /// Updates `x`. The caches end at this token's position, and `scores` has room for one number a position.
  void step(state x, cache keys, cache values, vector scores) const {
    const auto length = dl::match<"S _ _, S _ _, S">(keys, values, scores)["S"];
    dl::array<float, typename state::shape_type> normed, change;
    dl::array<float, dl::shape<dl::formatted<"H={}, D={}", Heads, D>>> queries, mixed{};

    rms_norm(normed, x, attention_norm);
    project(dl::flatten(queries), query, normed);
    project(dl::flatten(keys[length - 1]), key, normed);
    project(dl::flatten(values[length - 1]), value, normed);
    rope(queries, length - 1);
    rope(keys[length - 1], length - 1);

    for (int head = 0; head < Heads; ++head) {
      const auto shared = at<"H">(head / (Heads / KvHeads));
      for (std::int64_t s = 0; s < length; ++s) scores[s] = dot(queries[head], keys[s][shared]) / std::sqrt(float{D});
      softmax(scores);
      const auto past = values[shared];
      dl::for_each_index(past.shape(), [&](auto i) { mixed[head](dl::select<"D">(i)) += scores[i["S"]] * past(i); });
    }
    project(change, output, dl::flatten(mixed));
    for (int i = 0; i < width; ++i) x[i] += change[i];

    dl::array<float, dl::shape<dl::formatted<"F={}", Hidden>>> gates, ups;
    rms_norm(normed, x, feed_norm);
    project(gates, gate, normed);
    project(ups, up, normed);
    for (int i = 0; i < Hidden; ++i) gates[i] *= ups[i] / (1 + std::exp(-gates[i]));
    project(change, down, gates);
    for (int i = 0; i < width; ++i) x[i] += change[i];
  }
};
}  // namespace decoder
