#include <cstdio>
#include <dimlit/dimlit.hpp>
namespace dl = dimlit;

int main(int argc, char**) {
  const dl::shape<"N=?, H=224, W=224, C=3"> images{8 * argc};  // stores N alone
  const auto planar = dl::permute<"NCHW">(images);             // a new type, at no cost
  const auto features = dl::reshape<"N, F=?">(planar);         // the compiler finds F
  const auto scores = dl::matmul(features, dl::shape<"F=150528, K=10">{});
  std::puts(dl::message(planar, " -> ", scores, ", H is ", planar["H"]).c_str());
}
