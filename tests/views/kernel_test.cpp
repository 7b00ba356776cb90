// What kernels do with views. Each element holds its own offset, so the expected values are NumPy's for arange.
#include <algorithm>
#include <dimlit/algebra.hpp>
#include <numeric>
#include <set>
#include <support/testing.hpp>

namespace {
using dl::at;

template <int Heads, std::size_t D>
using Cache = dl::shape<dl::formatted<"S=?, H={}, D={}", Heads, D>>;
static_assert(std::is_same_v<Cache<4, 8>, dl::shape<"S=?, H=4, D=8">>);
static_assert(dl::formatted<"{}={}:{} {x}", dl::fixed_string{"M"}, dl::dynamic, -3> == "M=?:-3 {x}");
static_assert(std::is_same_v<dl::mapping<dl::formatted<"({}, 2):(1, {})", 4, 5>>, dl::mapping<"(4, 2):(1, 5)">>);
static_assert(dl::tile_grid<dl::formatted<"H={}", 3>>(Cache<4, 8>{1})["H"] == 2);

using Matrix = dl::shape<"M, N">;
static_assert(std::is_same_v<dl::strided_view<int, Matrix>::mapping_type, decltype(dl::strided(Matrix{1, 1}, 1, 1))>);

template <dl::fixed_string Text, class T = int>
using packed = dl::packed_view<T, dl::shape<Text>>;
template <dl::fixed_string Text, class T = int>
using strided = dl::strided_view<T, dl::shape<Text>>;
template <dl::fixed_string Text>
using mapped = dl::view<int, dl::mapping<Text>>;
template <class From, class To>
constexpr bool converts = std::is_convertible_v<From, To>;

static_assert(converts<packed<"D=8">, packed<"D=?", const int>> && !converts<packed<"D=?">, packed<"D=8">>);
static_assert(!converts<packed<"D=8", const int>, packed<"D=8">> && !converts<packed<"D=8">, packed<"D=8", long>>);
static_assert(converts<packed<"D=8">, packed<"?">> && !converts<packed<"8">, packed<"D=8">> &&
              !converts<packed<"E=8">, packed<"D=8">>);
static_assert(converts<packed<"M, N">, strided<"M, N">> && !converts<strided<"M, N">, packed<"M, N">> &&
              !converts<packed<"M, N">, strided<"N, M">>);
static_assert(converts<mapped<"(M=?, N=4):(4, 1)">, packed<"M, N">> &&
              !converts<mapped<"(M=?, N=4):(5, 1)">, packed<"M, N">>);
static_assert(converts<mapped<"(M=1, N=?):(?, 1)">, packed<"M, N">> &&
              converts<packed<"M, N">, mapped<"(M=?, N=?):(?, 1)">>);
static_assert(!converts<mapped<"((2, 2)):((1, 4))">, strided<"?">> &&
              !converts<mapped<"Sw<1,0,1> o 4:1">, packed<"4">>);
static_assert(converts<mapped<"((2, 2)):((1, 4))">, mapped<"((?, ?)):((1, ?))">>);
static_assert(converts<dl::packed_view<int, dl::shape<"M, N", int>>, packed<"M, N">> &&
              !converts<packed<"M, N">, dl::packed_view<int, dl::shape<"M, N", int>>>);
static_assert(!converts<strided<"M=2">, dl::strided_view<int, dl::shape<"M=2", std::uint64_t>>>);
static_assert(strided<"M=3, N=?">{}.data() == nullptr && strided<"M=3, N=?">{}.shape() == dl::shape<"M=3, N=0">{});

using Sums = dl::array<int, dl::shape<"M=2, N=3">>;
static_assert(std::is_trivially_default_constructible_v<Sums> && std::is_trivially_copyable_v<Sums>);
static_assert(sizeof(Sums) == 24 && dl::any_view<Sums> && dl::shaped<Sums, "M, N=3">);
static_assert(converts<Sums&, packed<"M, N">> && !converts<const Sums&, packed<"M, N">> &&
              !converts<Sums, packed<"M, N">>);
template <class View>
  requires dl::shaped<View, "..., N=3">
constexpr bool ends_in_three = true;
static_assert(ends_in_three<Sums>);
static_assert(dl::shaped<packed<"H, W=3">&, "..., W=3"> && !dl::shaped<packed<"H, W=3">, "W, H">);
static_assert([] {
  Sums sums{1, 2, 3, 4, 5, 6};
  dl::array<int, dl::mapping<"(N=3, M=2):(-1, 4)">> turned{};
  dl::copy(sums, turned);
  dl::slice<"N", 1, 3>(sums)[1][0] = 9;
  return sums(1, 1) == 9 && turned[2][1] == 6 && turned.elements[0] == 3 && dl::flatten(std::as_const(sums))[5] == 6;
}());

std::vector<int> counted(std::size_t count) {
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

using numbers = std::vector<int>;
numbers elements(const auto& v) {
  numbers all;
  dl::for_each_index(v.shape(), [&](auto i) { all.push_back(v(i)); });
  return all;
}

int last(packed<"D", const int> x) { return x[x.size() - 1]; }
}  // namespace

TEST_CASE("a subscript drops a dimension") {
  numbers data = counted(24);
  const dl::view cache{data, Cache<3, 4>{2}};
  CHECK((is_a<packed<"H=3, D=4">>(cache[1]) && cache[1][2][3] == 23 && last(cache[0][1]) == 7));
  CHECK(elements(cache[at<"H">(2)]) == numbers{8, 9, 10, 11, 20, 21, 22, 23});
  CHECK((last(cache[at<"H">(1)][1]) == 19 && cache[at<"D">(fixed<1>)][at<"H">(2)][at<"S">(1)] == 21));
  const dl::view swizzled{data, dl::mapping<"Sw<2,0,2> o ((2, 2), 4):((8, 4), 1)">{}};
  CHECK(elements(swizzled[1]) == numbers{10, 11, 8, 9});
  dl::for_each_index(cache.shape(), [&](auto i) { REQUIRE(cache[0](dl::select<"DH">(i)) == cache(i) % 12); });
}

TEST_CASE("a whole tile is static, and must lie inside") {
  numbers data = counted(35);
  const dl::view a{data, Matrix{5, 7}};
  const auto block = dl::whole_tile<"M=2, N=3">(a, 1, 1);
  CHECK((is_a<dl::shape<"M=2, N=3">>(block.shape()) && elements(block) == numbers{17, 18, 19, 24, 25, 26}));
  CHECK(dl::whole_tile<"M=2, N=3">(dl::unchecked, a, 1, 1).data() == block.data());
  CHECK(dl::tile<"M=2, N=3">(dl::unchecked, a, 2, 2).shape() == dl::shape<"M=1, N=1">{});
  CHECK(RAISED(dl::whole_tile<"M=2, N=3">(a, 1, 2)) == "whole_tile: tile 2 of size 3 is not inside N=7 of (M=5, N=7)");
  CHECK(outcome(dl::try_whole_tile<"M=8">(a, 0)) == "whole_tile: a tile of 8 does not fit into M=5 of (M=5, N=7)");
  CHECK(fails_with(dl::try_whole_tile<"M=2">(a, -1), dl::errc::out_of_bounds));
  CHECK((Matrix{dl::unchecked, 5, 7} == a.shape() &&
         Cache<3, 4>{dl::unchecked, 2, 3, 4} == Cache<3, 4>{dl::unchecked, 2}));
  CHECK(dl::mapping<"(?, 7):(?, 1)">{dl::unchecked, 5, 9}(2, 1) == 19);
}

TEST_CASE("a partition gives each thread every nth element") {
  numbers data = counted(24);
  const dl::view a{data, dl::shape<"M=?, K=6">{4}};
  // NumPy: a[1::2, 2::3], a[1::2] and a[1::2, 1::3].
  CHECK(elements(dl::partition<"M=2, K=3">(a, 5U)) == numbers{8, 11, 20, 23});
  CHECK(elements(dl::partition<"M=2, N=3">(dl::unchecked, a, 4)) == elements(dl::slice<"M">(a, 1, 4, 2)));
  CHECK(elements(dl::partition(a, dl::column_major(dl::shape<"M=2, K=3">{}), 3)) == numbers{7, 10, 19, 22});
  CHECK(RAISED(dl::partition<"M=2, K=3">(a, 6)) == "partition: thread 6 is not in the grid (M=2, K=3)");
  CHECK(RAISED(dl::partition<"M=3">(a, 0)) == "partition: M=4 of (M=4, K=6) is not divisible by M=3 of (M=3)");
  CHECK(outcome(dl::try_partition(a, dl::mapping<"(M=2, K=3):(4, 1)">{}, 0)) ==
        "partition: the grid (M=2, K=3) with strides (4, 1) does not number its threads from 0 to 5");
  CHECK(outcome(dl::try_partition<"2, 3">(a, 0)) == "partition: axis 0 of the grid (2, 3) has no name");
  CHECK(fails_with(dl::try_partition<"M=?">(a, 0), dl::errc::invalid_argument));

  // Between them, the threads have each element once, each from its own coordinates.
  data = counted(64);
  const dl::view tile{data, dl::mapping<"Sw<2,0,3> o (M=(2, 4), K=8):((32, 8), 1)">{}};
  constexpr dl::mapping<"(K=(2, 2), M=4):((1, 8), 2)"> threads;
  std::multiset<int> seen;
  dl::for_each_index(threads.shape(), [&](auto place) {
    const auto mine = dl::partition(tile, threads, threads(place));
    REQUIRE(mine(1, 1) == tile(place["M"] + 4, place["K"] + 4));
    for (const int element : elements(mine)) seen.insert(element);
  });
  CHECK(std::ranges::equal(seen, data));
}

TEST_CASE("cast checks what a conversion cannot prove") {
  numbers data = counted(12);
  const strided<"M, N"> any = dl::view{data, dl::shape<"M=3, N=4">{}};
  CHECK((any(2, 1) == 9 && dl::cast<packed<"M=3, N=?", const int>>(any)(2, 1) == 9));
  CHECK(dl::cast<mapped<"(?, 4):(?, 1)">>(any).mapping() == dl::mapping<"(3, 4):(4, 1)">{});
  CHECK(RAISED(dl::cast<packed<"M, N=5">>(any)) == "cast: N=4 of (M=3, N=4) does not match N=5 of (M=?, N=5)");
  CHECK(RAISED(dl::cast<packed<"M, N">>(dl::slice<"N">(any, 0, 2))) == "cast: (M=3, N=2):(4, 1) is not packed");
  CHECK(RAISED(dl::cast<mapped<"(?, ?):(1, ?)">>(any)) ==
        "cast: (M=3, N=4):(4, 1) does not have the modes of (?, ?):(1, ?)");
  CHECK(fails_with(dl::try_cast<packed<"N, M">>(any), dl::errc::name_mismatch));
  CHECK(fails_with(dl::try_cast<packed<"M, N", float>>(any), dl::errc::wrong_tensor));
  using narrow = dl::strided_view<int, dl::shape<"M, N", std::uint8_t>>;
  CHECK(dl::cast<narrow>(any)(2, 1) == 9);
  CHECK(fails_with(dl::try_cast<narrow>(dl::slice<"N", -1, 0, -1>(any)), dl::errc::overflow));
  CHECK(
      fails_with(dl::try_cast<narrow>(dl::broadcast_to(dl::slice<"M">(any, 0, 1), Matrix{64, 4})), dl::errc::overflow));
}

TEST_CASE("what edits a shape edits a view") {
  numbers data = counted(24);
  const dl::view v{data, dl::shape<"N=1, H=?, W=6">{4}};
  CHECK((is_a<packed<"H, W=6">>(dl::squeeze<"N">(v)) && is_a<packed<"N=1, H, C=1, W=6">>(dl::unsqueeze<"W", "C">(v))));
  CHECK((is_a<packed<"H, P=2, Q=3">>(dl::reshape<"H, P=2, Q=3">(v)) &&
         is_a<packed<"A=1, B, C=6">>(dl::with_names<"ABC">(v))));
  CHECK((is_a<packed<"H, W=6, C=1">>(dl::relayout<"HWC">(v)) && dl::relayout<"WCH">(v)(5, 0, 1) == 11));
  CHECK((dl::transpose(v)(5, 1, 0) == 11 && dl::transpose<0, 2, 1>(v)(0, 5, 1) == 11 && dl::flatten(v)[23] == 23));
  CHECK((dl::reshape(v, Matrix{3, 8})(2, 1) == 17 && dl::match<"1 a b, b">(v, v[0][0])["b"] == 6));

  const auto [left, middle, right] = dl::split<"W", 3>(v);
  CHECK((elements(left[0][1]) == numbers{6, 7} && middle(0, 0, 0) == 2 && right(0, 3, 1) == 23));
  CHECK(is_a<packed<"H, W=6">>(dl::split<"H", 2>(v[0])[1]));
  CHECK(outcome(dl::try_split<"H", 3>(v)) == "split: H=4 of (N=1, H=4, W=6) is not divisible by 3");
  CHECK(RAISED(dl::flatten(dl::split<"W", 3>(v)[0])) ==
        "flatten: (8) would need a copy of (N=1, H=4, W=2) with strides (24, 6, 1)");
  CHECK(RAISED(dl::reshape(v, Matrix{5, 5})) == "reshape: (N=1, H=4, W=6) has 24 elements but (M=5, N=5) has 25");

  const auto heads = dl::rearrange<"N H (h d) -> N H h d">(v, at<"d">(3));
  CHECK((is_a<packed<"N=1, H, h, d">>(heads) && heads(0, 2, 1, 2) == 17));
  CHECK(dl::rearrange<"N (a b) (h d) -> d N a b h", "b=2">(v, at<"h">(2U))(2, 0, 1, 0, 1) == 17);
  CHECK(dl::rearrange<"N H (h d) -> (N H) h d">(v.shape(), at<"d">(2)) == dl::parse("4, h=3, d=2"));
  CHECK(RAISED(dl::rearrange<"N H (h d) -> N H h d">(v, at<"d">(4))) ==
        "rearrange: W=6 of (N=1, H=4, W=6) is not divisible by d=4");
  CHECK(fails_with(dl::try_rearrange<"N H (h d) -> N H h d">(v, at<"d">(0)), dl::errc::invalid_argument));
  CHECK(fails_with(dl::try_rearrange<"N H (h d) -> N H h d">(v, at<"d">(-2)), dl::errc::invalid_argument));
  CHECK(outcome(dl::try_rearrange<"N H W -> W H N">(v, at<"d">(1))) == "rearrange: the pattern has no label 'd'");
  CHECK(outcome(dl::try_concat<"H">(v.shape(), v)) == "concat: this takes shapes, but got a view; pass its shape()");
}
