// Kernels of one operation, each beside a twin that makes the same checks by hand. registers.py compares them.
// INDEX is the index type. The types decide the operations whose names start with `free_`.
#include <cstdio>
#include <dimlit/nvidia.hpp>
#include <dimlit/symbolic.hpp>
#include <limits>

namespace dl = dimlit;
using I = INDEX;
using wide = std::int64_t;
using natural = std::make_unsigned_t<I>;
constexpr I most = std::numeric_limits<I>::max();

using Matrix = dl::shape<"M, N", I>;
using Rows = dl::shape<"M=1024, N=?", I>;
using Image = dl::shape<"N=?, C=8, H=?, W=?", I>;
using Fixed = dl::shape<"M=16, N=32", I>;
using Strided = dl::view<float, decltype(dl::strided(std::declval<Matrix>(), I{}, I{}))>;

using Cache = dl::symbolic<"B=batch, S=past, D=64 where past >= 0", I>;
using Fresh = dl::symbolic<"B=batch, S=seq, D=64", I>;

// The same values, for each side.
struct typed {
  Matrix a, b;
  Rows rows;
  Image image;
  dl::packed_view<float, Matrix> v, w;
  dl::packed_view<float, Rows> tall;
  dl::packed_view<float, Fixed> small;
  Strided s;
  Cache cache;
  Fresh fresh;
};

struct plain {
  I am, an, bm, bn, rn, in, ih, iw, vm, vn, wm, wn, tn, sm, sn, row, column;
  float *v, *w, *tall, *small, *s;
  I cb, past, fb, seq;
};

// clang-format off
#define CHECK(...) if (!(__VA_ARGS__)) { printf("failed at " LINE(__LINE__) "\n"); __trap(); __builtin_unreachable(); }
#define LINE(number) TEXT(number)
#define TEXT(number) #number
#define OURS(name) extern "C" __global__ void ours_##name(I* out, const __grid_constant__ typed x, I i, I j)
#define HAND(name) extern "C" __global__ void hand_##name(I* out, const __grid_constant__ plain x, I i, I j)

__device__ __forceinline__ void put(I* out, const dl::typed_shape auto& s) {
  for (const I extent : s.extents()) *out++ = extent;
}
template <class... Extents> __device__ __forceinline__ void put(I* out, Extents... all) { ((*out++ = static_cast<I>(all)), ...); }

// Multiplies an extent into a size that must fit the index type.
__device__ __forceinline__ bool grow(wide& size, wide extent) {
  if constexpr (sizeof(I) == 4) return extent <= most && (size *= extent > 1 ? extent : 1) <= most;
  const __int128_t whole = static_cast<__int128_t>(size) * (extent > 1 ? extent : 1);
  size = static_cast<wide>(whole);
  return whole == size;
}
template <class... Extents> __device__ __forceinline__ bool fits(Extents... all) { wide size = 1; return (grow(size, all) && ...); }
__device__ __forceinline__ bool sum(wide& to, wide more) {
  const __int128_t whole = static_cast<__int128_t>(to) + more;
  to = static_cast<wide>(whole);
  return whole == to;
}
__device__ __forceinline__ bool stretch(I& a, I b) { const bool ok = a == b || a == 1 || b == 1; a = a == 1 ? b : a; return ok; }
__device__ __forceinline__ I clamp(I bound, I extent) { return bound < 0 ? max(bound + extent, I{0}) : min(bound, extent); }
__device__ __forceinline__ bool spans(I m, I n, wide row, wide column) {
  wide down = llabs(row), across = llabs(column), span = 1;
  return down <= most && across <= most && (m == 0 || n == 0 ||
         ((m == 1 || grow(down, m - 1)) && (n == 1 || grow(across, n - 1)) && sum(span, m == 1 ? 0 : down) && sum(span, n == 1 ? 0 : across) && span <= most));
}

OURS(construct) { put(out, Matrix{i, j}); }
HAND(construct) { CHECK(i >= 0 && j >= 0 && fits(i, j)) put(out, i, j); }
OURS(construct_one) { put(out, Rows{i}); }
HAND(construct_one) { CHECK(i >= 0 && i <= most / 1024) put(out, 1024, i); }
OURS(try_construct) { const auto made = dl::try_make<Matrix>(i, j); *out = made ? made->size() : -1; }
HAND(try_construct) { *out = i >= 0 && j >= 0 && fits(i, j) ? i * j : -1; }
OURS(subscript) { *out = x.image[i]; }
HAND(subscript) { CHECK(i >= -4 && i < 4) i &= 3; *out = i == 0 ? x.in : i == 1 ? 8 : i == 2 ? x.ih : x.iw; }
OURS(size_bytes) { *out = static_cast<I>(dl::size_bytes(x.a, 4)); }
HAND(size_bytes) { CHECK(wide{x.am * x.an} <= INT64_MAX / 4) *out = x.am * x.an * 4; }
OURS(cast) { put(out, dl::cast<Rows>(x.a)); }
HAND(cast) { CHECK(x.am == 1024) put(out, 1024, x.an); }
OURS(dispatch) { dl::dispatch<"M=3, N", "M, N=4">(x.a, [&](auto s) { *out = static_cast<I>(s.size()); }); }
HAND(dispatch) { CHECK(x.am == 3 || x.an == 4) *out = x.am == 3 ? 3 * x.an : x.am * 4; }

OURS(append) { put(out, dl::append<"K">(x.a, i)); }
HAND(append) { CHECK(i >= 0) CHECK(fits(x.am, x.an, i)) put(out, x.am, x.an, i); }
OURS(broadcast) { put(out, dl::broadcast(x.a, x.b)); }
HAND(broadcast) { I m = x.am, n = x.an; CHECK(stretch(m, x.bm)) CHECK(stretch(n, x.bn)) CHECK(fits(m, n)) put(out, m, n); }
OURS(broadcast_by_name) { put(out, dl::broadcast_by_name(x.a, x.rows)); }
HAND(broadcast_by_name) { CHECK(x.am == 1024) CHECK(x.an == x.rn) put(out, 1024, x.an); }
OURS(broadcast_to) { put(out, dl::broadcast_to(x.a, x.b)); }
HAND(broadcast_to) { CHECK(x.am == x.bm || x.am == 1) CHECK(x.an == x.bn || x.an == 1) put(out, x.bm, x.bn); }
OURS(concat) { put(out, dl::concat<"M">(x.a, x.b)); }
HAND(concat) { wide m = x.am; CHECK(sum(m, x.bm)) CHECK(x.an == x.bn) CHECK(fits(m, x.an)) put(out, m, x.an); }
OURS(conv) { put(out, dl::conv<dl::window{.stride = 2}>(x.image, dl::shape<"O=16, I=8, H=3, W=3", I>{})); }
HAND(conv) { CHECK(x.ih >= 3) CHECK(x.iw >= 3) const I h = (x.ih - 3) / 2 + 1, w = (x.iw - 3) / 2 + 1; CHECK(fits(x.in, 16, h, w)) put(out, x.in, 16, h, w); }
OURS(conv_transpose) { put(out, dl::conv_transpose<dl::window{.stride = 2}>(x.image, dl::shape<"I=8, O=4, H=3, W=3", I>{})); }
HAND(conv_transpose) { CHECK(x.ih >= 1) CHECK(x.iw >= 1) const wide h = x.ih * wide{2} + 1, w = x.iw * wide{2} + 1; CHECK(fits(x.in, 4, h, w)) put(out, x.in, 4, h, w); }
OURS(einsum) { put(out, dl::einsum<"ij,jk->ik">(x.a, x.b)); }
HAND(einsum) { CHECK(x.an == x.bm || x.an == 1 || x.bm == 1) CHECK(fits(x.am, x.bn)) put(out, x.am, x.bn); }
OURS(gather) { put(out, dl::gather<"M">(x.rows, x.b)); }
HAND(gather) { CHECK(fits(x.bm, x.bn, x.rn)) put(out, x.bm, x.bn, x.rn); }
OURS(match) { put(out, dl::match<"A B, B C">(x.a, x.b)); }
HAND(match) { CHECK(x.an == x.bm) CHECK(fits(x.am, x.an, x.bn)) put(out, x.am, x.an, x.bn); }
OURS(matmul) { put(out, dl::matmul(x.a, x.b)); }
HAND(matmul) { CHECK(x.an == x.bm) CHECK(fits(x.am, x.bn)) put(out, x.am, x.bn); }
OURS(try_matmul) { const auto made = dl::try_matmul(x.a, x.b); *out = made ? made->size() : -1; }
HAND(try_matmul) { *out = x.an == x.bm && fits(x.am, x.bn) ? x.am * x.bn : -1; }
OURS(pad) { put(out, dl::pad<"N">(x.a, i, j)); }
HAND(pad) { wide n = i; CHECK(sum(n, j)) CHECK(sum(n, x.an)) CHECK(n >= 0) CHECK(fits(x.am, n)) put(out, x.am, n); }
OURS(pool) { put(out, dl::pool<dl::window{.size = 2, .stride = 2}>(x.image)); }
HAND(pool) { CHECK(x.ih >= 2) CHECK(x.iw >= 2) put(out, x.in, 8, x.ih / 2, x.iw / 2); }
OURS(pool_by_value) { put(out, dl::pool(x.image, {.size = i, .stride = 2})); }
HAND(pool_by_value) { CHECK(i >= 1) CHECK(x.ih >= i) CHECK(x.iw >= i) put(out, x.in, 8, (x.ih - i) / 2 + 1, (x.iw - i) / 2 + 1); }
OURS(rearrange) { put(out, dl::rearrange<"M (a b) -> (M a) b", "b=4">(x.a)); }
HAND(rearrange) { CHECK(x.an % 4 == 0) put(out, x.am * (x.an / 4), 4); }
OURS(refine) { put(out, dl::refine(x.a, x.b)); }
HAND(refine) { CHECK(x.am == x.bm) CHECK(x.an == x.bn) put(out, x.am, x.an); }
OURS(relayout) { put(out, dl::relayout<"N, K">(x.a)); }
HAND(relayout) { CHECK(x.am == 1) put(out, x.an, 1); }
OURS(repeat) { put(out, dl::repeat<"N">(x.a, i)); }
HAND(repeat) { wide n = x.an; CHECK(i >= 0) CHECK(grow(n, i)) CHECK(fits(x.am, n)) put(out, x.am, i == 0 ? 0 : n); }
OURS(resize) { put(out, dl::resize<"N", 3, 2>(x.a)); }
HAND(resize) { wide n = 0; CHECK(sum(n, x.an) && sum(n, x.an) && sum(n, x.an)) CHECK(fits(x.am, n / 2)) put(out, x.am, n / 2); }
OURS(unfold) { put(out, dl::unfold<"N", 4, 2>(x.a)); }
HAND(unfold) { CHECK(x.an >= 4) const I n = (x.an - 4) / 2 + 1; CHECK(fits(x.am, n, 4)) put(out, x.am, n, 4); }
OURS(index) { put(out, dl::index<"M">(x.rows, x.b)); }
HAND(index) { CHECK(fits(x.bm, x.bn, x.rn)) put(out, x.bm, x.bn, x.rn); }
OURS(take_along_axis) { put(out, dl::take_along_axis<"N">(x.a, x.b)); }
HAND(take_along_axis) { I m = x.am; CHECK(stretch(m, x.bm)) CHECK(fits(m, x.bn)) put(out, m, x.bn); }
OURS(arange) { *out = static_cast<I>(dl::arange(i, j).size()); }
HAND(arange) { wide n = max(i, j); CHECK(i != INT64_MIN && j != INT64_MIN) CHECK(sum(n, -wide{i})) put(out, n); }
OURS(split_with_sizes) { put(out, dl::split_with_sizes<"N", 2, 6>(x.a).get<1>()); }
HAND(split_with_sizes) { CHECK(x.an == 8) put(out, x.am, 6); }
OURS(reshape) { put(out, dl::reshape<"K=?, L=6">(x.a)); }
HAND(reshape) { CHECK(x.am * x.an % 6 == 0) put(out, x.am * x.an / 6, 6); }
OURS(slice) { put(out, dl::slice<"N">(x.a, i, j, x.b["M"])); }
HAND(slice) {
  CHECK(x.bm != 0)
  const I low = x.bm < 0 ? -1 : 0, first = i < 0 ? max(i + x.an, low) : min(i, x.an + low), last = j < 0 ? max(j + x.an, low) : min(j, x.an + low);
  const I distance = x.bm < 0 ? first - last : last - first;
  put(out, x.am, distance <= 0 ? 0 : (natural(distance) - 1) / natural(x.bm < 0 ? -x.bm : x.bm) + 1);
}
OURS(array_split) { put(out, dl::array_split<"N">(x.a, i)[j]); }
HAND(array_split) { CHECK(i >= 1) CHECK(j >= 0 && j < i) put(out, x.am, x.an / i + (j < x.an % i ? 1 : 0)); }
OURS(split) { put(out, dl::split<"N">(x.a, i)); }
HAND(split) { CHECK(i >= 1) CHECK(x.an % i == 0) put(out, x.am, x.an / i); }
OURS(squeeze) { put(out, dl::squeeze<"M">(x.a)); }
HAND(squeeze) { CHECK(x.am == 1) put(out, x.an); }
OURS(stack) { put(out, dl::stack<0>(x.a, x.b)); }
HAND(stack) { CHECK(x.am == x.bm) CHECK(x.an == x.bn) CHECK(fits(2, x.am, x.an)) put(out, 2, x.am, x.an); }
OURS(with_extents) { put(out, dl::with_extents<"N">(x.a, i)); }
HAND(with_extents) { CHECK(i >= 0) CHECK(fits(x.am, i)) put(out, x.am, i); }

struct halve {
  static constexpr const char* name = "halve";
  static constexpr void apply(dl::rule_builder& rule, dl::rule_operand s) { rule.append(rule.divide(rule.at(s, 1), 2)); }
};
OURS(apply_rule) { put(out, dl::apply_rule<halve>(x.a)); }
HAND(apply_rule) { CHECK(x.an % 2 == 0) put(out, x.an / 2); }

OURS(free_flatten) { put(out, dl::flatten(x.a)); }
HAND(free_flatten) { put(out, x.am * x.an); }
OURS(free_permute) { put(out, dl::permute<"NHWC">(x.image)); }
HAND(free_permute) { put(out, x.in, x.ih, x.iw, 8); }
OURS(free_reduce) { put(out, dl::reduce<"H", dl::keep>(x.image)); }
HAND(free_reduce) { put(out, x.in, 8, 1, x.iw); }
OURS(free_rename) { put(out, dl::rename<"M -> rows">(x.a)); }
HAND(free_rename) { put(out, x.am, x.an); }
OURS(free_select) { put(out, dl::select<"WC">(x.image)); }
HAND(free_select) { put(out, x.iw, 8); }
OURS(free_tile_grid) { put(out, dl::tile_grid<"M=64, N=16">(x.rows)); }
HAND(free_tile_grid) { put(out, 16, (natural(x.rn) + 15) / 16); }
OURS(free_transpose) { put(out, dl::transpose(x.a)); }
HAND(free_transpose) { put(out, x.an, x.am); }
OURS(free_unsqueeze) { put(out, dl::unsqueeze<1>(x.a)); }
HAND(free_unsqueeze) { put(out, x.am, 1, x.an); }
OURS(free_with_names) { put(out, dl::with_names<"HW">(x.a)); }
HAND(free_with_names) { put(out, x.am, x.an); }
OURS(free_matmul) { put(out, dl::matmul(Fixed{}, dl::shape<"32, 8", I>{})); }
HAND(free_matmul) { put(out, 16, 8); }

OURS(strided) { *out = dl::strided(x.a, i, j)(2, 3); }
HAND(strided) { CHECK(spans(x.am, x.an, i, j)) *out = 2 * i + 3 * j; }
OURS(strided_by_list) { *out = dl::strided(x.a, {i, j})(2, 3); }
HAND(strided_by_list) { CHECK(spans(x.am, x.an, i, j)) *out = 2 * i + 3 * j; }
OURS(pitched) { *out = dl::pitched<"M">(x.a, i)(2, 3); }
HAND(pitched) { CHECK(i >= x.an) CHECK(spans(x.am, x.an, i, 1)) *out = 2 * i + 3; }
OURS(blocked) { *out = dl::blocked<"M", 4>(x.a)(i, j); }
HAND(blocked) { wide row = x.an; CHECK(grow(row, 4)) CHECK(spans((x.am + 3) / 4, row, row, 1)) *out = i / 4 * I(row) + j * 4 + i % 4; }
OURS(view_of_span) { dl::view{std::span{x.v.data(), std::size_t(i)}, x.s.mapping()}(1, 2) = 0; }
HAND(view_of_span) {
  const I down = x.sm == 0 || x.sn == 0 ? 0 : (x.sm - 1) * x.row, across = x.sm == 0 || x.sn == 0 ? 0 : (x.sn - 1) * x.column;
  CHECK(x.sm == 0 || x.sn == 0 || abs(down) + abs(across) < i) x.v[x.row + 2 * x.column - min(down, I{0}) - min(across, I{0})] = 0;
}
OURS(view_tile) { const auto t = dl::tile<"M=64, N=16">(x.tall, i, j); t(1, 2) = t.shape()["N"]; }
HAND(view_tile) { CHECK(natural(i) < 16) CHECK(natural(j) < (natural(x.tn) + 15) / 16) x.tall[(i * 64 + 1) * x.tn + j * 16 + 2] = min(x.tn - j * 16, I{16}); }
OURS(view_try_tile) { if (const auto t = dl::try_tile<"M=64">(x.tall, i)) (*t)(1, 2) = 0; }
HAND(view_try_tile) { if (natural(i) < 16 && x.tn != 0) x.tall[(i * 64 + 1) * x.tn + 2] = 0; }
OURS(view_rearrange) { dl::rearrange<"M N -> (M N)">(x.s)(i) = 0; }
HAND(view_rearrange) {
  CHECK(x.sm <= 1 || x.sn <= 1 || __int128_t{x.column} * x.sn == x.row) x.s[i * (x.sn == 1 && x.sm != 1 ? x.row : x.column)] = 0;
}
OURS(view_broadcast_to) { dl::broadcast_to(x.v, x.b)(i, j) = 0; }
HAND(view_broadcast_to) { CHECK(x.vm == x.bm || x.vm == 1) CHECK(x.vn == x.bn || x.vn == 1) x.v[(x.vm == 1 ? 0 : i * x.vn) + (x.vn == 1 ? 0 : j)] = 0; }
OURS(view_copy) { dl::copy(x.v, x.w); }
HAND(view_copy) { CHECK(x.vm == x.wm) CHECK(x.vn == x.wn) for (I m = 0; m < x.wm; ++m) for (I n = 0; n < x.wn; ++n) x.w[m * x.wn + n] = x.v[m * x.vn + n]; }
OURS(free_view_slice) { const auto part = dl::slice<"N">(x.v, i, j); part(1, 2) = part.shape()["N"]; }
HAND(free_view_slice) { const I first = clamp(i, x.vn), n = max(clamp(j, x.vn) - first, I{0}); x.v[(n == 0 || x.vm == 0 ? 0 : first) + x.vn + 2] = n; }
OURS(free_view_permute) { dl::permute<"NM">(x.v)(i, j) = 0; }
HAND(free_view_permute) { x.v[j * x.vn + i] = 0; }
OURS(free_view_rename) { dl::rename<"M -> rows">(x.v)(i, j) = 0; }
HAND(free_view_rename) { x.v[i * x.vn + j] = 0; }
OURS(free_view_rearrange) { dl::rearrange<"(a b) N -> a (b N)", "b=4">(x.small)(i, j) = 0; }
HAND(free_view_rearrange) { x.small[i * 128 + j] = 0; }
OURS(free_view_tile) { dl::tile<"M=4, N=8">(x.small, 1, 2)(i, j) = 0; }
HAND(free_view_tile) { (x.small + 144)[i * 32 + j] = 0; }
OURS(mapping) { *out = dl::mapping<"(M=?, N=8):(?, 1)", I>{x.a[0], j}(i, 2); }
HAND(mapping) { wide size = x.am; CHECK(grow(size, 8)) CHECK(spans(x.am, j, 8, 1)) *out = i * j + 2; }
OURS(tagged) { *out = dl::tagged<"Mn4m">(x.a)(i, j); }
HAND(tagged) { wide row = x.an; CHECK(grow(row, 4)) CHECK(spans((x.am + 3) / 4, row, row, 1)) *out = i / 4 * I(row) + j * 4 + i % 4; }
OURS(flat_divide) { dl::flat_divide(x.v, dl::by_axis(dl::mapping<"64:1">{}, dl::mapping<"16:1">{}))(1, 2, i, j) = 0; }
HAND(flat_divide) { CHECK(x.vm % 64 == 0) CHECK(x.vn % 16 == 0) x.v[(i * 64 + 1) * x.vn + j * 16 + 2] = 0; }
OURS(compose) { dl::compose(x.s, dl::by_axis(dl::mapping<"(2, 4):(8, 1)">{}, dl::mapping<"4:2">{}))(i, j) = 0; }
HAND(compose) { CHECK(x.sm > 11) CHECK(x.sn > 6) x.s[((i & 1) * 8 + (i >> 1)) * x.row + j * 2 * x.column] = 0; }
OURS(free_compose) { dl::compose(dl::tile<"N=8">(x.small, 1), dl::mapping<"((4, 8), (2, 2)):((32, 1), (16, 8))">{})(i, j) = 0; }
HAND(free_compose) { x.small[8 + (i & 3) * 2 + (i >> 2) * 32 + (j & 1) + (j >> 1) * 256] = 0; }
OURS(free_swizzled_slice) { dl::slice<"M">(dl::view{x.small.data(), dl::swizzle<3, 2, 3>(x.small.mapping())}, i, 16)(1, j) = 0; }
HAND(free_swizzled_slice) { const I first = clamp(i, 16), at = (first == 16 ? 0 : first) * 32 + 32 + j; x.small[at ^ (at >> 3 & 28)] = 0; }
OURS(free_column_major) { *out = dl::column_major(x.a)(i, j); }
HAND(free_column_major) { *out = i + j * x.am; }
OURS(view_whole_tile) { dl::whole_tile<"M=64, N=16">(x.v, i, j)(1, 2) = 0; }
HAND(view_whole_tile) { CHECK(natural(i) < natural(x.vm) / 64) CHECK(natural(j) < natural(x.vn) / 16) x.v[(i * 64 + 1) * x.vn + j * 16 + 2] = 0; }
OURS(view_partition) { dl::partition<"M=4, N=8">(x.v, i)(1, j) = 0; }
HAND(view_partition) { CHECK(natural(i) < 32) CHECK(x.vm % 4 == 0) CHECK(x.vn % 8 == 0) x.v[(i / 8 + 4) * x.vn + i % 8 + j * 8] = 0; }
OURS(view_cast) { dl::cast<dl::packed_view<float, Matrix>>(x.s)(i, j) = 0; }
HAND(view_cast) { CHECK(x.sm == 0 || x.sn == 0 || ((x.sn == 1 || x.column == 1) && (x.sm == 1 || x.row == x.sn))) x.s[i * x.sn + j] = 0; }
OURS(free_unchecked) { dl::partition<"M=4, N=8">(dl::unchecked, dl::whole_tile<"M=64, N=16">(dl::unchecked, dl::view{x.v.data(), Matrix{dl::unchecked, x.a[0], j}}, i, 1), i)(1, 1) = 0; }
HAND(free_unchecked) { x.v[(i * 64 + i / 8 + 4) * j + 24 + i % 8] = 0; }
OURS(free_view_subscript) { x.s[dl::at<"N">(j)][i] = dl::flatten(x.v)[i] + dl::split<"M", 2>(x.small)[1][i][j]; }
HAND(free_view_subscript) { x.s[(x.sm == 0 ? 0 : j * x.column) + i * x.row] = x.v[i] + x.small[256 + i * 32 + j]; }
OURS(free_pick) { dl::pick(dl::rearrange<"(a b) N -> a b N", "b=4">(x.small), dl::at<"N">(j), dl::at<"a">(i))(1) = 0; }
HAND(free_pick) { x.small[i * 128 + j + 32] = 0; }
OURS(free_nested) { dl::reshape<"?">(dl::nested, dl::transpose(x.small))(i) = 0; }
HAND(free_nested) { x.small[natural(i) % 16 * 32 + natural(i) / 16] = 0; }
OURS(mapping_tile) { *out = dl::tile<"M=4, N=8">(x.small.mapping(), i, j)(1, 2); }
HAND(mapping_tile) { CHECK(natural(i) < 4) CHECK(natural(j) < 4) *out = i * 128 + j * 8 + 34; }
OURS(free_is_contiguous) { *out = x.s.is_contiguous(); }
HAND(free_is_contiguous) { *out = x.sm == 0 || x.sn == 0 || ((x.sn == 1 || x.column == 1) && (x.sm == 1 || x.row == x.sn)); }
OURS(round_up) { put(out, dl::round_up<"M=8">(x.a)); }
HAND(round_up) { wide rows = x.am; CHECK(sum(rows, -x.am & 7)) CHECK(fits(rows, x.an)) put(out, rows, x.an); }
OURS(padded_tile) { const auto tile = dl::padded_tile<"M=8">(x.small, i); if (tile.inside(j, 1)) tile(j, 1) = 0; }
HAND(padded_tile) { CHECK(i >= 0) const I row = (i < 2 ? i : 2) * 8 + j; if (row < 16) x.small[row * 32 + 1] = 0; }
OURS(aligned) { dl::view{dl::aligned<16>(x.small.data()), Fixed{}}(i, j) = 0; }
HAND(aligned) { CHECK(reinterpret_cast<std::uintptr_t>(x.small) % 16 == 0) x.small[i * 32 + j] = 0; }
OURS(recast) { dl::recast<double>(x.small)(i, j) = 0; }
HAND(recast) { CHECK(reinterpret_cast<std::uintptr_t>(x.small) % 8 == 0) reinterpret_cast<double*>(x.small)[i * 16 + j] = 0; }
OURS(distributed) { dl::partition(x.small, dl::distribution<"M=(a=2 b=8), N=(c=4 d=2) -> T=(b c), a, d">{}, i)(0, j, 1, 1) = 0; }
HAND(distributed) { CHECK(natural(i) < 32) x.small[(natural(i) / 4 + 8) * 32 + natural(i) % 4 * 2 + j * 8 + 1] = 0; }
OURS(free_redistribute) { dl::redistribute(x.small, dl::distribution<"M=(a=32) -> T=(), N=(a)">{}, dl::distribution<"M=(a=8) -> T=(), N=(a)">{})(i, j) = 0; }
HAND(free_redistribute) { x.small[i * 8 + j] = 0; }
OURS(free_shared_tile) { *out = dl::shared_tile<float>(dl::shape<"M=32, N=32", I>{}, dl::distribution<"M=32 -> M">{})(i, j); }
HAND(free_shared_tile) { const I plain = i * 32 + j; *out = plain ^ (plain >> 5 & 31); }
OURS(free_proofs) { constexpr auto d = dl::coalesced<float, 32>(Fixed{}); put(out, dl::bank_conflicts<float>(x.small.mapping(), d), dl::sectors<float>(x.small.mapping(), d)); }
HAND(free_proofs) { put(out, 0, 16); }
OURS(free_descriptor) { *reinterpret_cast<std::uint64_t*>(out) = dl::nvidia::wgmma_descriptor<float>(dl::tile<"N=8">(dl::nvidia::swizzled_tile<float>(Fixed{}), j & 3), i); }
HAND(free_descriptor) { *reinterpret_cast<std::uint64_t*>(out) = 0x4000004000000000 | (0x10000 + unsigned(i) / 16 + unsigned(j & 3) * 2); }
OURS(symbolic) { put(out, Fresh{dl::at<"seq">(j), dl::at<"batch">(i)}); }
HAND(symbolic) { wide size = 64; CHECK(i >= 1) CHECK(j >= 1) CHECK(grow(size, i) && grow(size, j)) put(out, i, j, 64); }
OURS(symbolic_concat) { put(out, dl::concat<"S">(x.cache, x.fresh)); }
HAND(symbolic_concat) { wide size = 64; CHECK(x.cb == x.fb) CHECK(grow(size, x.cb) && grow(size, x.past + x.seq)) put(out, x.cb, x.past + x.seq, 64); }
OURS(symbolic_split) { put(out, dl::split<"S", 4>(x.fresh)); }
HAND(symbolic_split) { CHECK(natural(x.seq) % 4 == 0) put(out, x.fb, natural(x.seq) / 4, 64); }
OURS(symbolic_cast) { *out = dl::symbol<"n">(dl::cast<dl::symbolic<"n, n + 1", I>>(x.a)); }
HAND(symbolic_cast) { CHECK(x.an == x.am + 1) CHECK(x.am >= 1) *out = x.am; }
OURS(free_symbolic_flatten) { put(out, dl::flatten<0, 1>(x.fresh)); }
HAND(free_symbolic_flatten) { put(out, x.fb * x.seq, 64); }
