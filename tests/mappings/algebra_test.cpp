#include <random>
#include <support/testing.hpp>

#include "laws.hpp"

namespace {
#define M(text) \
  dl::mapping<text> {}
#define IS(text, ...) static_assert(is_a<dl::mapping<text>>(__VA_ARGS__))

// From CUTLASS's issues and manual, each checked with CuTe 4.3.5 or by brute force.
IS("(3,(2,2)):(16,(80,4))", dl::compose(M("(10,2):(16,4)"), M("(3,4):(1,5)")));
IS("2:1", dl::complement(M("4:2"), fixed<8>));
IS("24:1", dl::coalesce(M("(4,6):(1,4)")));
IS("(4,2,6):(2,1,8)", dl::right_inverse(M("(2,4,6):(4,1,8)")));
IS("(4,2,6):(2,1,8)", dl::left_inverse(M("(2,4,6):(4,1,8)")));
IS("((2,2),(2,3)):((4,1),(2,8))", dl::logical_divide(M("(4,2,3):(2,1,8)"), M("4:2")));
IS("((2,2),(2,3)):((4,1),(2,8))", dl::logical_product(M("(2,2):(4,1)"), M("6:1")));
IS("((2,3),(5,4)):((5,10),(1,30))", dl::blocked_product(M("(2,5):(5,1)"), M("(3,4):(1,3)")));
IS("((3,2),(4,5)):((10,5),(30,1))", dl::raked_product(M("(2,5):(5,1)"), M("(3,4):(1,3)")));
IS("((3,2,4),(3,2,2)):((177,13,2),(59,26,1))",
   dl::zipped_divide(M("(9,(4,8)):(59,(13,1))"), dl::by_axis(M("3:3"), M("(2,4):(1,8)"))));
static_assert(dl::swizzle<1, 3, 3>(M("(8,16):(16,1)"))(4, 0) == 72 &&
              dl::swizzle<1, 3, 3>(M("(8,16):(16,1)"))(7, 15) == 119);
static_assert(dl::compose(dl::mapping<"(?,?):(?,?)">{2, 3, 1, 2}, dl::mapping<"(?,?):(?,?)">{2, 3, 3, 1}) ==
              M("(2,3):(3,1)"));

// Names.
IS("(T=4, V=2):(16, 1)", dl::compose(M("(M=4, K=16):(16, 1)"), M("(T=4, V=2):(1, 4)")));
IS("(M=(2, 3), K=(4, 2)):((4, 8), (1, 24))", dl::blocked_product(M("(M=2, 4):(4, 1)"), M("(3, K=2):(1, 3)")));
IS("(M=2, 2, K=16):(16, 32, 1)", dl::flat_divide(M("(M=4, K=16):(16, 1)"), dl::by_axis(fixed<2>)));

// A buffer takes on a swizzled layout; and a product keeps the swizzle outside, as CuTe's tile_to_shape does.
IS("Sw<1,2,1> o (4, 2):(4, 2)", dl::compose(M("8:2"), dl::swizzle<1, 1, 1>(M("(4, 2):(2, 1)"))));
IS("Sw<3,3,3> o ((8, 16), (64, 1)):((64, 512), (1, 0))",
   dl::blocked_product(M("Sw<3,3,3> o (8, 64):(64, 1)"), M("(16, 1):(1, 0)")));

// A matrix of run-time size stays typed, and its tile static.
constexpr dl::mapping<"(M=?, K=?):(?, 1)", int> lda{128, 48, 50};
constexpr auto tiler = dl::by_axis(fixed<64>, fixed<16>);
static_assert(is_a<dl::mapping<"(M=(64, ?), K=(16, ?)):((?, ?), (1, 16))", int>>(dl::logical_divide(lda, tiler)));
static_assert(is_a<dl::mapping<"((64, 16), (?, ?)):((?, 1), (?, 16))", int>>(dl::zipped_divide(lda, tiler)));
static_assert(is_a<dl::mapping<"((64, 16), M=?, K=?):((?, 1), ?, 16)", int>>(dl::tiled_divide(lda, tiler)));
static_assert(dl::flat_divide(lda, tiler)(3, 5, 1, 2) == lda(67, 37) &&
              dl::zipped_divide(lda, dl::by_axis(32, 3))(33, 5) == lda(33, 4));
static_assert(is_a<dl::mapping<"(T=(4, 8), V=2):((2, ?), 1)", int>>(dl::compose(dl::compose(lda, tiler),
                                                                                M("(T=(4, 8), V=2):((128, 1), 64)"))));
static_assert(is_a<dl::dyn_mapping>(dl::coalesce(lda)) && is_a<dl::dyn_mapping>(dl::logical_divide(lda, fixed<4>)));

// The CUDA programming guide's cases: a column of a 32 by 32 tile, the same with padding, a stride of 2 and a
// broadcast.
static_assert(dl::bank_conflicts(M("(32, 32):(32, 1)"), 4) == 31 && dl::bank_conflicts(M("(32, 32):(33, 1)"), 4) == 0);
static_assert(dl::bank_conflicts(M("32:2"), fixed<4>) == 1 && dl::bank_conflicts(M("32:0"), 4) == 0);
static_assert(dl::bank_conflicts(M("32:4"), 4, 4) == 0 && dl::bank_conflicts(M("32:1"), 1) == 0);

// CUTLASS gives a 128 by 64 tile of halves Swizzle<3,3,3>.
constexpr dl::mapping<"(M=128, K=64):(64, 1)"> tile;
constexpr dl::mapping<"(128, 8):(1, 1024)"> down;
constexpr dl::mapping<"((8, 16), 8):((1024, 1), 16)"> across;
IS("Sw<3,3,3> o (M=128, K=64):(64, 1)", dl::conflict_free<2, 8>(tile, down, across));
IS("(M=128, K=64):(64, 1)", dl::conflict_free<2, 8>(tile, across));
static_assert(dl::bank_conflicts(dl::compose(tile, down), 2, 8) == 7);
static_assert(dl::bank_conflicts(dl::conflict_free<4>(tile, M("(128, 64):(1, 128)")), 4) == 0);
}  // namespace

TEST_CASE("the algebra names the modes at fault") {
  // No mapping gives 0 6 7 8 9 15. CuTe answers the second with (2,2):(2,2), which gives 4 where the law gives 8.
  CHECK(outcome(dl::try_compose(M("(4,6,8):(2,3,5)"), M("6:3"))) ==
        "compose: the mode 6:3 of 6:3 does not fit evenly into the mode 4:2 of (4, 6, 8):(2, 3, 5)");
  CHECK(RAISED(dl::compose(dl::parse_mapping("(4,4):(1,8)"), M("(2,2):(2,2)"))) ==
        "compose: the mode 2:2 of (2, 2):(2, 2) does not fit evenly into the mode 4:1 of (4, 4):(1, 8)");
  CHECK(outcome(dl::try_compose(M("8:1"), M("3:4"))) ==
        "compose: 3:4 reaches the index 8 of 8:1, which has 8 elements");
  CHECK(outcome(dl::try_compose(M("8:1"), M("3:-1"))) ==
        "compose: 3:-1 reaches the index -2 of 8:1, which has 8 elements");
  CHECK(RAISED(dl::zipped_divide(lda, dl::by_axis(fixed<64>, fixed<32>))) ==
        "zipped_divide: the tiler 32:1 spans 32, which does not divide the size 48 of (K=48):(1)");
  CHECK(outcome(dl::try_logical_divide(M("8:1"), dl::by_axis(2, 2))) ==
        "logical_divide: 8:1 has 1 dimension but got 2 tilers");
  CHECK(outcome(dl::try_logical_divide(lda, 0)) == "logical_divide: a tiler's size is 0 but must be at least 1");
  CHECK(outcome(dl::try_complement(M("(2,2):(1,3)"), 12)) ==
        "complement: the mode 2:3 of (2, 2):(1, 3) leaves a gap at 2 that no mode can fill");
  CHECK(outcome(dl::try_complement(M("(3,2):(2,3)"), 12)) ==
        "complement: the mode 2:3 of (3, 2):(2, 3) interleaves with another");
  CHECK(outcome(dl::try_left_inverse(M("(4,2):(1,2)"))) ==
        "left_inverse: the mode 2:2 of (4, 2):(1, 2) does not step evenly over the mode 4:1");
  CHECK(outcome(dl::try_right_inverse(M("3 o 4:1"))) ==
        "right_inverse: 3 o 4:1 has an origin, so its inverse is no mapping");
  CHECK(outcome(dl::try_blocked_product(dl::mapping<"100:1", std::int8_t>{}, M("2:2"))) ==
        "blocked_product: the offsets of 100:1 repeated as 2:2 do not fit the index type");
  CHECK(RAISED(dl::bank_conflicts(tile, 8, 4)) ==
        "bank_conflicts: 4 elements of 8 bytes are too wide an access; the limit is 16 bytes");
  CHECK(fails_with(dl::try_bank_conflicts(M("(32, 1000000):(1, 32)"), 4), dl::errc::limit_exceeded));
  CHECK(outcome(dl::try_conflict_free<4>(M("4096:1"), M("32:32"), M("32:128"))) ==
        "conflict_free: no swizzle frees 4096:1 of bank conflicts; the best, swizzle<5, 0, 6>, leaves 1 extra pass");
}

namespace {
/// A typed call must give what the same call gives for run-time mappings, error or not.
void check_same(const auto& typed, const dl::result<dl::dyn_mapping>& untyped, int& successes) {
  CAPTURE(typed, untyped);
  static_assert(dl::typed_shape<decltype(typed->shape())>);
  REQUIRE(typed.has_value() == untyped.has_value());
  if (!typed) {
    REQUIRE(typed.error() == untyped.error());
    return;
  }
  ++successes;
  REQUIRE((typed->shape() == untyped->shape() && laws::offsets_of(*typed) == laws::offsets_of(*untyped)));
  REQUIRE(dl::parse_mapping(dl::to_string(*typed)) == *typed);
}
}  // namespace

TEST_CASE("typed mappings with ?s agree with run-time ones") {
  std::mt19937 random{8};
  const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
  std::array<int, 8> successes{};
  for (int round = 0; round != 400; ++round) {
    const dl::mapping<"(M=?, K=(2, ?)):(?, (?, 3))", int> a{2 * below(7), below(5), below(40) - 9, below(9)};
    const dl::mapping<"(?, 2):(?, 1)"> b{below(4), below(4) - below(4) / 3};
    const dl::mapping<"?:?"> line{below(13), below(9) - 2};
    const dl::dyn_mapping any = a;
    const int size = 1 + below(4);
    const auto tiles = dl::by_axis(M("2:2"), fixed<2>);
    check_same(dl::try_logical_divide(a, tiles), dl::try_logical_divide(any, tiles), successes[0]);
    check_same(dl::try_zipped_divide(a, tiles), dl::try_zipped_divide(any, tiles), successes[1]);
    check_same(dl::try_flat_divide(a, dl::by_axis(size)), dl::try_flat_divide(any, dl::by_axis(size)), successes[2]);
    check_same(dl::try_compose(a, dl::by_axis(b, M("2:3"))), dl::try_compose(any, dl::by_axis(b, M("2:3"))),
               successes[3]);
    check_same(dl::try_compose(line, b), dl::try_compose(dl::dyn_mapping{line}, b), successes[4]);
    check_same(dl::try_swizzle<1, 1, 2>(a), dl::try_swizzle<1, 1, 2>(any), successes[5]);
    check_same(dl::try_blocked_product(M("(2, 3):(3, 1)"), b),
               dl::try_blocked_product(M("(2, 3):(3, 1)"), dl::dyn_mapping{b}), successes[6]);
    check_same(dl::try_logical_divide(line, size), dl::try_logical_divide(dl::dyn_mapping{line}, size), successes[7]);
  }
  for (const int count : successes) CHECK((count > 20 && count < 400));
}

TEST_CASE("no tiler that has elements composes with an empty mapping") {
  for (const char* const text : {"5:1", "7 o 5:1", "Sw<2,0,-2> o 5:1", "((2, 3)[:5]):((1, 4))"}) {
    CHECK(fails_with(dl::try_compose(dl::parse_mapping("(3, 0):(2, 6)"), dl::parse_mapping(text)),
                     dl::errc::out_of_bounds));
  }
}
