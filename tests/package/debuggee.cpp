// check.py has GDB print each variable, and expects the text in its comment.
#include <dimlit/algebra.hpp>
#include <dimlit/dyn_view.hpp>

#include "../support/counter.hpp"

namespace dl = dimlit;

// clang-format off
int main() {
  float data[64]{};
  const dl::shape<"N=?, H=2, W=?"> image{1, 3};  // (N=1, H=2, W=3)
  const dl::shape<"batch=?, 3", int> words{8};  // (batch=8, 3)
  const dl::shape<"3, 3"> fixed;  // (3, 3)
  const dl::shape<""> scalar;  // ()
  const auto& reference = image;  // (N=1, H=2, W=3)
  const dl::layout<"NHWC"> order;  // NHWC
  const dl::dyn_shape loose = dl::parse("N=?, depth=9, 4");  // (N=?, depth=9, 4)
  const dl::dyn_layout lone{"SEQ,"};  // SEQ,
  const dl::view packed{data, image};  // view of (N=1, H=2, W=3) at 0x
  const auto turned = dl::permute<"WHN">(packed);  // view of (W=3, H=2, N=1):(1, 3, 6) at 0x
  const auto blocks = dl::blocked<"H", 4>(image);  // (N=1, H=(4, 1)[:2], W=3):(12, (1, 12), 4)
  const dl::mapping<"4:2"> bare;  // 4:2
  const dl::mapping<"Sw<2,0,-3> o ? o (M=(?, 2), 3):((?, 1), -1)"> open{9, 5, 4};  // Sw<2,0,-3> o 9 o (M=(5, 2), 3):((4, 1), -1)
  const dl::dyn_mapping any = dl::swizzle<1, 0, 1>(blocks);  // Sw<1,0,1> o 0 o (N=1, H=(4, 1)[:2], W=3):(12, (1, 12), 4)
  const dl::view square{data, fixed};  // view of (3, 3) at 0x
  const dl::dyn_view<float> untyped = square;  // view of (3, 3):(3, 1) at 0x
  const auto moved = dl::slice<"H">(dl::packed(image), 1, 2);  // 3 o (N=1, H=1, W=3):(6, 3, 1)
  const dl::dyn_mapping moved_too = moved;  // 3 o (N=1, H=1, W=3):(6, 3, 1)
  const dl::view late{data, moved_too};  // view of 3 o (N=1, H=1, W=3):(6, 3, 1) at 0x
  const dl::view counted{counter{5}, fixed};  // view of (3, 3) through {first = 5}
  const auto line = dl::to_string(fixed);  // "(3, 3)"
  __builtin_trap();
}
// clang-format on
