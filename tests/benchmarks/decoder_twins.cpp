// The decoder example, and the same with raw pointers.
#include "../../docs/examples/decoder.hpp"
#include "twins.hpp"

namespace {
constexpr i64 heads = 8;
constexpr i64 kv_heads = 2;
constexpr i64 head_size = 16;
constexpr i64 hidden = 352;
constexpr i64 width = heads * head_size;
constexpr i64 kv_width = kv_heads * head_size;

void rms_norm(float* out, const float* x, const float* scale, i64 size) {
  float squares = 0;
  for (i64 i = 0; i < size; ++i) squares += x[i] * x[i];
  const float factor = 1 / std::sqrt(squares / static_cast<float>(size) + 1e-5F);
  for (i64 i = 0; i < size; ++i) out[i] = x[i] * factor * scale[i];
}

float dot(const float* a, const float* b, i64 size) {
  float sum = 0;
  for (i64 i = 0; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

void project(float* out, const float* weights, const float* x, i64 rows, i64 columns) {
  for (i64 row = 0; row < rows; ++row) out[row] = dot(weights + row * columns, x, columns);
}

void softmax(float* x, i64 size) {
  float most = x[0];
  for (i64 i = 1; i < size; ++i) most = std::max(most, x[i]);
  float sum = 0;
  for (i64 i = 0; i < size; ++i) sum += x[i] = std::exp(x[i] - most);
  for (i64 i = 0; i < size; ++i) x[i] /= sum;
}

void rope(float* x, i64 count, i64 size, i64 position) {
  const i64 pairs = size / 2;
  for (i64 p = 0; p < pairs; ++p) {
    const float angle =
        static_cast<float>(position) * std::pow(1e4F, -static_cast<float>(p) / static_cast<float>(pairs));
    const float cos = std::cos(angle);
    const float sin = std::sin(angle);
    for (i64 h = 0; h < count; ++h) {
      float* const pair = x + h * size + 2 * p;
      const float first = pair[0];
      pair[0] = first * cos - pair[1] * sin;
      pair[1] = first * sin + pair[1] * cos;
    }
  }
}
}  // namespace

// Each matrix starts at another place in the same numbers.

void dimlit_kernel_decoder(decoder_memory memory, i64 length) {
  using model = decoder::layer<heads, kv_heads, head_size, hidden>;
  const float* next = memory.weights;
  model layer;
  [&]<class... View>(View&... weights) { ((weights = View{next++, typename View::shape_type{}}), ...); }(
      layer.attention_norm, layer.feed_norm, layer.query, layer.output, layer.key, layer.value, layer.gate, layer.up,
      layer.down);
  const model::cache::shape_type past{length};
  layer.step(dl::view{memory.x, dl::shape<"E=128">{}}, {memory.keys, past}, {memory.values, past},
             dl::view{memory.scores, dl::shape<"S">{length}});
}

void hand_kernel_decoder(decoder_memory memory, i64 length) {
  const auto [w, x, keys, values, scores] = memory;
  float normed[width];
  float change[width];
  float queries[width];
  float mixed[width]{};
  rms_norm(normed, x, w, width);
  project(queries, w + 2, normed, width, width);
  project(keys + (length - 1) * kv_width, w + 4, normed, kv_width, width);
  project(values + (length - 1) * kv_width, w + 5, normed, kv_width, width);
  rope(queries, heads, head_size, length - 1);
  rope(keys + (length - 1) * kv_width, kv_heads, head_size, length - 1);
  for (i64 head = 0; head < heads; ++head) {
    const i64 shared = head / (heads / kv_heads) * head_size;
    for (i64 s = 0; s < length; ++s) {
      scores[s] =
          dot(queries + head * head_size, keys + s * kv_width + shared, head_size) / std::sqrt(float{head_size});
    }
    softmax(scores, length);
    for (i64 s = 0; s < length; ++s) {
      for (i64 d = 0; d < head_size; ++d) mixed[head * head_size + d] += scores[s] * values[s * kv_width + shared + d];
    }
  }
  project(change, w + 3, mixed, width, width);
  for (i64 i = 0; i < width; ++i) x[i] += change[i];

  float gates[hidden];
  float ups[hidden];
  rms_norm(normed, x, w + 1, width);
  project(gates, w + 6, normed, hidden, width);
  project(ups, w + 7, normed, hidden, width);
  for (i64 i = 0; i < hidden; ++i) gates[i] *= ups[i] / (1 + std::exp(-gates[i]));
  project(change, w + 8, gates, width, hidden);
  for (i64 i = 0; i < width; ++i) x[i] += change[i];
}
