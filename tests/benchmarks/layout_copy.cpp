// Times `copy` from NHWC to NCHW beside Eigen's shuffle, and checks that they agree.
#include <dimlit/dimlit.hpp>
#include <numeric>
#include <unsupported/Eigen/CXX11/Tensor>
#include <vector>

#include "timing.hpp"

namespace {
namespace dl = dimlit;

bool convert(const char* job, long n, long h, long w, long c) {
  keep(n), keep(h), keep(w), keep(c);
  const dl::shape<"NHWC"> extents{n, h, w, c};
  std::vector<float> in(static_cast<std::size_t>(extents.size()));
  std::iota(in.begin(), in.end(), 0.0F);
  std::vector<float> ours(in.size());
  std::vector<float> theirs(in.size());
  using tensor = Eigen::TensorMap<Eigen::Tensor<float, 4, Eigen::RowMajor>>;
  compare(
      job, "Eigen's `shuffle`", 3,
      [&](std::size_t /*i*/) {
        dl::copy(dl::view{in, extents}, dl::view{ours, dl::permute<"NCHW">(extents)});
        keep(ours[0]);
      },
      [&](std::size_t /*i*/) {
        tensor{theirs.data(), n, c, h, w} = tensor{in.data(), n, h, w, c}.shuffle(Eigen::array<int, 4>{0, 3, 1, 2});
        keep(theirs[0]);
      });
  return ours == theirs;
}
}  // namespace

int main() {
  return convert("`copy` 8x224x224x3", 8, 224, 224, 3) && convert("`copy` 8x56x56x64", 8, 56, 56, 64) ? 0 : 1;
}
