// A kernel can pass a constant from namespace scope to any call, whatever the other arguments are.
#include <dimlit/nvidia.hpp>

namespace dl = dimlit;

constexpr dl::shape<"M=16, K=8", int> block;
constexpr dl::shape<"P=8, Q=16", int> turned;
constexpr dl::mapping<"(M=16, K=8):(9, 1)", int> padded;
constexpr dl::mapping<"(M=4, K=8):(8, 1)", int> threads;
constexpr dl::mapping<"4:1", int> four;

__global__ void shapes(int* out, int n) {
  const dl::shape<"K=8, N=?", int> right{n};
  out[0] = dl::matmul(block, right).size();
  out[1] = dl::with_extents<"M">(block, n).size();
  out[2] = dl::slice<"M">(block, 0, n).size();
  out[3] = dl::pad<"M">(block, n, n).size();
  out[4] = dl::concat<"M">(block, dl::with_extents<"M">(block, n)).size();
  out[5] = dl::rearrange<"(a b) k -> a b k">(block, dl::at<"b">(n)).size();
  out[6] = dl::match<"m k, k n">(block, right).size();
  out[7] = block == right;
  out[8] = dl::strided(block, n, 1).required_span_size();
  out[9] = dl::pitched<"M">(block, n).required_span_size();
  out[10] = dl::try_repeat<"M">(block, n).has_value();
  out[11] = dl::permute<"KM">(block)[n] + dl::transpose(block)[n] + dl::transpose<1, 0>(block)[n];
  out[12] = dl::flatten(block)[n] + dl::flatten<0, 1>(block)[n] + dl::reshape<"2, ?">(block)[n];
  out[13] = dl::select<"K">(block)[n] + dl::reduce<"K">(block)[n] + dl::slice<"M", 0, 4>(block)[n];
  out[14] = dl::packed(block)(n, 0) + dl::column_major(block)(n, 0) + dl::tile_grid<"M=4">(block)[n];
}

__global__ void mappings(int* out, int i) {
  out[0] = dl::tile<"M=4">(padded, i)(0, 0);
  out[1] = dl::whole_tile<"M=4">(dl::unchecked, padded, i)(0, 0);
  out[2] = dl::partition<"M=4, K=8">(padded, i)(0, 0);
  out[3] = dl::partition(padded, threads, i)(0, 0);
  out[4] = dl::pick(padded, dl::at<"K">(i))(0);
  out[5] = dl::slice<"M">(padded, i, 16)(0, 0);
  out[6] = dl::try_tile<"M=4">(padded, i).has_value();
  out[7] = dl::permute<"KM">(padded)(i, 0);
  out[8] = dl::rearrange<"(a b) k -> b (a k)">(dl::nested, padded, dl::at<"b">(i)).size();
  out[9] = dl::rename<"M -> R">(padded)(i, 0) + dl::with_names<"AB">(padded)(i, 0) + dl::relayout<"KM">(padded)(i, 0);
  out[10] = dl::unsqueeze<0, "B">(padded)(0, i, 0) + dl::split<"M", 2>(padded)[1](i, 0);
  out[11] = dl::swizzle<1, 0>(padded)(i, 0) + dl::coalesce(threads).flat(i) + dl::unswizzled(padded)(i, 0);
  out[12] = dl::right_inverse(threads).flat(i) + dl::reshape<"?">(dl::nested, padded)(i) + dl::stride<"M">(padded);
}

// The device pass reads host code too, where the other overloads must still be chosen.
int on_the_host(int axis) {
  return dl::flatten(block, 0, axis).size() + dl::reshape(block, {2, -1}).size() + dl::reshape(block, "2, ?").size() +
         dl::transpose(block, {1, 0}).size() + dl::permute(block, "KM").size() + dl::slice(block, axis, 0, 2).size();
}

__global__ void views(float* data, int i) {
  const dl::view plain{data, block};
  __shared__ float cells[16 * 9];
  const dl::view rows{cells, padded};
  rows(i, 0) = dl::partition(plain, threads, i)(0, 0);
  rows(i, 1) = dl::reshape(plain, turned)(i, 0);
  rows(i, 2) = dl::broadcast_to(plain[i], block)(0, i);
  data[0] = dl::compose(rows, four)(i) + dl::logical_divide(plain, four)(i, 0);
}

constexpr auto loads = dl::coalesced<short, 16>(block);
constexpr auto operand = dl::nvidia::swizzled_tile<short>(turned);
constexpr int by_parity(int lane, int /*bytes*/) { return lane % 2; }

__global__ void layouts(std::uint64_t* out, unsigned address) {
  constexpr auto tile = dl::shared_tile<short>(block, loads);
  static_assert(dl::bank_conflicts<short>(tile, loads, {.group = by_parity}) == 1);
  out[0] = dl::bank_conflicts<short>(tile, loads) + dl::sectors<short>(padded, loads);
  out[1] = dl::nvidia::wgmma_descriptor<short>(operand, address) + dl::nvidia::transposes(operand);
}
