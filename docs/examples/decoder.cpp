// Runs six tokens through a small decoder layer with made-up weights. NumPy gives the same output.
#include "decoder.hpp"

#include <cstdio>
#include <deque>
#include <vector>

namespace dl = dimlit;

namespace {
/// Stands in for a file of weights.
class source {
 public:
  float next() {
    state_ = state_ * 75 % 65537;
    return static_cast<float>(state_ % 201 - 100) / 400;
  }

  template <class View>
  void load(View& weights) {
    const typename View::shape_type shape;
    std::vector<float>& numbers = loaded_.emplace_back(shape.size());
    for (float& number : numbers) number = next();
    weights = dl::view{numbers, shape};
  }

 private:
  int state_ = 1;
  std::deque<std::vector<float>> loaded_;
};
}  // namespace

int main() {
  using model = decoder::layer<4, 2, 8, 48>;
  source file;
  model layer;
  [&](auto&... weights) { (file.load(weights), ...); }(layer.attention_norm, layer.feed_norm, layer.query, layer.output,
                                                       layer.key, layer.value, layer.gate, layer.up, layer.down);

  constexpr int most_tokens = 6;
  dl::array<float, dl::shape<dl::formatted<"S={}, H=2, D=8", most_tokens>>> keys{}, values{};
  dl::array<float, dl::shape<dl::formatted<"S={}", most_tokens>>> scores{};
  for (int length = 1; length <= most_tokens; ++length) {
    dl::array<float, model::state::shape_type> x{};
    dl::for_each_index(x.shape(), [&](auto i) { x(i) = file.next(); });
    layer.step(x, dl::slice<"S">(keys, 0, length), dl::slice<"S">(values, 0, length),
               dl::slice<"S">(scores, 0, length));
    std::printf("token %d: %.4f %.4f %.4f\n", length, double{x[0]}, double{x[13]}, double{x[31]});
  }
}
