// Calls each twin once, for callgrind to count, and checks that they agree.
#include <cstdlib>
#include <string_view>
#include <vector>

#include "twins.hpp"

void fail(i64 /*a*/) { std::abort(); }
void fail(i64 /*a*/, i64 /*b*/) { std::abort(); }
void fail(i64 /*a*/, i64 /*b*/, i64 /*c*/) { std::abort(); }
void fail(i64 /*a*/, i64 /*b*/, i64 /*c*/, i64 /*d*/) { std::abort(); }

int main() {
  const Image image{1, 224, 224};
  const three plain{1, 224, 224};
  bool agree = dimlit_construct(8)["N"] == hand_construct(8) && dimlit_lookup(image) == hand_lookup(plain) &&
               dimlit_permute(image)[2] == hand_permute(plain).h && dimlit_size(image) == hand_size(plain) &&
               dimlit_offset(image, 0, 2, 3, 1) == hand_offset(plain, 0, 2, 3, 1) &&
               dimlit_matmul({8, 64}, dl::shape<"K=?, F=4096">{64})["N"] == hand_matmul({8, 64}, 64) &&
               dimlit_broadcast({8, 1}, {8, 5})["C"] == hand_broadcast({8, 1}, {8, 5}).c &&
               dimlit_conv(image)["W"] == hand_conv(plain).w && std::string_view{dimlit_text()} == hand_text();

  const Cache cache{dl::at<"batch">(2), dl::at<"past">(16)};
  const Fresh fresh{dl::at<"batch">(2), dl::at<"seq">(6)};
  const three joined = hand_symbolic_concat({2, 16}, {2, 6});
  agree = agree && dimlit_symbolic_broadcast(fresh, fresh)["S"] == hand_symbolic_broadcast({2, 6}, {2, 6}).c &&
          dimlit_symbolic_split(fresh)["S"] == hand_symbolic_split({2, 6}).c / 2 &&
          dimlit_symbolic_concat(cache, fresh)["S"] == joined.h + joined.w &&
          dimlit_symbolic_flatten(fresh) == hand_symbolic_flatten({2, 6});

  std::vector<float> in(std::size_t{32} * 224 * 224);
  for (std::size_t i = 0; i < in.size(); ++i) in[i] = static_cast<float>(i % 17);
  std::vector<float> ours(in.size());
  std::vector<float> theirs(in.size());
  const pixels to_ours{in.data(), ours.data(), in.data() + 3, in.data() + 40};
  const pixels to_theirs{in.data(), theirs.data(), in.data() + 3, in.data() + 40};

  dimlit_kernel_normalise_nhwc(to_ours, image);
  hand_kernel_normalise_nhwc(to_theirs, plain);
  agree = agree && ours == theirs;
  dimlit_kernel_normalise_nchw(to_ours, image);
  hand_kernel_normalise_nchw(to_theirs, plain);
  agree = agree && ours == theirs;
  dimlit_kernel_normalise_blocked(to_ours, {1, 224, 224});
  hand_kernel_normalise_blocked(to_theirs, plain);
  agree = agree && ours == theirs;
  dimlit_copy_small(in.data(), ours.data());
  hand_copy_small(in.data(), theirs.data());
  agree = agree && ours == theirs;

  std::vector<float> weights(in.begin(), in.begin() + 50'000);
  for (float& weight : weights) weight = (weight - 8) / 64;
  const auto memory = [&](std::vector<float>& all) {
    all = weights;
    return decoder_memory{weights.data(), all.data(), all.data() + 1000, all.data() + 11'000, all.data() + 21'000};
  };
  dimlit_kernel_decoder(memory(ours), 256);
  hand_kernel_decoder(memory(theirs), 256);
  agree = agree && ours == theirs;
  dimlit_kernel_gemm(in.data(), in.data() + 5, ours.data(), 128);
  hand_kernel_gemm(in.data(), in.data() + 5, theirs.data(), 128);
  return agree && ours == theirs ? 0 : 1;
}
