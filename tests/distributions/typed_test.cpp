#include <dimlit/draw.hpp>
#include <dimlit/nvidia.hpp>
#include <fstream>
#include <map>
#include <numeric>
#include <sstream>
#include <support/testing.hpp>

namespace {
// The PTX manual's accumulator of m16n8: value i of a lane is at row lane/4 + 8*(i/2), column 2*(lane%4) + i%2.
constexpr dl::distribution<"M=(half=2 group=8), N=(member=4 pair=2) -> lane=(group member), half, pair"> sums;
static_assert(sums.tile() == dl::shape<"M=16, N=8">{} && sums.threads() == 32);
static_assert(sums.values() == dl::shape<"half=2, pair=2">{} && sums.is_injective());
static_assert(sums.element(5, 1, 1)["M"] == 9 && sums.element(5, dl::at<"pair">(1), dl::at<"half">(0))["N"] == 3);
static_assert(std::is_empty_v<decltype(sums)> && dl::any_distribution<decltype(sums)>);
static_assert(dl::distribution<dl::text<decltype(sums)>>{} == sums);
static_assert(dl::distribute(sums.tile(), sums.mapping()).element(5, 3)["M"] == 9);
static_assert(dl::lanes_sharing<"M">(sums) == 0b00011 && dl::lanes_sharing<"N">(sums) == 0b11100);
static_assert(dl::project<"M">(sums).values() == dl::shape<"half=2">{} && !dl::project<"M">(sums).is_injective());
static_assert(dl::rename<"M -> S, half -> H">(sums).values() == dl::shape<"H=2, pair=2">{});
static_assert(dl::repeat<"N", 2, "n">(sums).values() == dl::shape<"n=2, half=2, pair=2">{});

constexpr auto block = dl::across<"M=2, N=2">(sums);
static_assert(block.tile() == dl::shape<"M=32, N=16">{} && block.threads() == 128);
static_assert(dl::partition(dl::shape<"S=3, M=128, N=128">{}, block, 0) ==
              dl::shape<"S=3, M=4, N=8, half=2, pair=2">{});

using mma = dl::nvidia::mma<16, 8, 16>;
constexpr auto op = dl::across<"M=2, N=2">(dl::repeat<"N", 2>(mma{}));
static_assert(mma::c == sums && op.a.tile() == dl::shape<"M=32, K=16">{} && op.b.tile() == dl::shape<"N=32, K=16">{});
static_assert(op.c.tile() == dl::shape<"M=32, N=32">{} && op.a.threads() == 128);
static_assert(dl::moves_between(sums, sums) == dl::movement::none);
static_assert(dl::moves_between(sums, dl::rename<"M -> N, N -> M">(sums)) == dl::movement::in_warp);
static_assert(!dl::nvidia::transposes<"K">(mma::b) && dl::nvidia::transposes<"N">(mma::b));

using traits = std::map<std::string, std::string>;

template <int M, int N, int K, int Bits>
void add_mma(traits& ours) {
  using made = dl::nvidia::mma<M, N, K, Bits>;
  const std::string name = dl::message("mma ", M, " ", N, " ", K, " ", Bits).c_str();
  ours[name + " a"] = dl::text<decltype(made::a.mapping())>.c_str();
  ours[name + " b"] = dl::text<decltype(made::b.mapping())>.c_str();
  ours[name + " c"] = dl::text<decltype(made::c.mapping())>.c_str();
}

template <int N, int Bits>
void add_wgmma(traits& ours) {
  using made = dl::nvidia::wgmma<N, Bits>;
  const std::string name = dl::message("wgmma ", N, " ", Bits).c_str();
  ours[name + " a"] = dl::text<decltype(made::a.mapping())>.c_str();
  ours[name + " c"] = dl::text<decltype(made::c.mapping())>.c_str();
}
}  // namespace

TEST_CASE("each of NVIDIA's distributions is the layout of CuTe's traits") {
  traits ours;
  [&]<int... Bits>(std::integer_sequence<int, Bits...>) {
    (add_mma<16, 8, 128 / Bits, Bits>(ours), ...);
    (add_mma<16, 8, 256 / Bits, Bits>(ours), ...);
  }(std::integer_sequence<int, 4, 8, 16, 32>{});
  add_mma<16, 8, 4, 64>(ours);
  add_mma<16, 8, 8, 64>(ours);
  add_mma<16, 8, 16, 64>(ours);
  add_mma<8, 8, 4, 64>(ours);
  add_wgmma<8, 32>(ours);
  add_wgmma<24, 16>(ours);
  add_wgmma<256, 8>(ours);
  std::ifstream file{DIMLIT_TESTS_FOLDER "/distributions/cute_traits.txt"};
  std::size_t count = 0;
  for (std::string name, layout; std::getline(file, name, '|') && std::getline(file, layout); ++count) {
    // CuTe's layout of this one gives several threads one element. The PTX manual has k = 8*(lane%4) + i, n = lane/4.
    if (name == "mma 16 8 32 4 b" && !dl::parse_mapping(layout).is_injective()) layout = "((4, 8), 8):((64, 1), 8)";
    INFO(name << " is " << ours.at(name) << ", and in CuTe " << layout);
    CHECK(dl::equivalent(dl::parse_mapping(ours.at(name)), dl::parse_mapping(layout)));
  }
  CHECK(count == ours.size());
}

TEST_CASE("partition by a distribution matches names, and counts repeats that only run time knows") {
  std::vector<int> cells(std::size_t{32} * 64);
  std::iota(cells.begin(), cells.end(), 0);
  const dl::view whole{cells, dl::shape<"N, M=64">{32}};
  const auto mine = dl::partition(whole, block, 32 * 2 + 5);
  CHECK(mine.shape() == dl::shape<"N=2, M=2, half=2, pair=2">{});
  CHECK(mine(1, 1, 1, 1) == (16 + 3) * 64 + 32 + 16 + 9);
  CHECK(dl::partition(dl::dyn_view{whole}, block, 32 * 2 + 5)(1, 1, 1, 1) == mine(1, 1, 1, 1));
  CHECK(RAISED(dl::partition(whole, block, 128)) ==
        "partition: thread 128 is not among the 128 that hold (M=32, N=16)");
  CHECK(fails_with(dl::try_partition(dl::slice<"N">(whole, 0, 24), block, 0), dl::errc::not_divisible));
  CHECK(fails_with(dl::try_partition(dl::rename<"N -> K">(whole), block, 0), dl::errc::unknown_name));
  CHECK(fails_with(dl::try_partition(dl::unsqueeze<0, "half">(whole), block, 0), dl::errc::repeated_name));
}

TEST_CASE("an accumulator becomes the next product's operand in the same registers") {
  constexpr dl::shape<"M=16, N=32"> scores;
  constexpr auto operand = dl::rename<"K -> N">(mma::a);
  auto held = dl::fragment<int>(scores, sums);
  CHECK(held(0, 3, 1, 1) == 0);
  const auto place = [](auto index) { return static_cast<int>(index["M"] * 32 + index["N"]); };
  const auto before = dl::partition(dl::coordinates(scores), sums, 13);
  dl::for_each_index(held.shape(), [&](auto i) { held(i) = place(before(i)); });
  const auto again = dl::redistribute(held, sums, operand);
  const auto after = dl::partition(dl::coordinates(scores), operand, 13);
  static_assert(again.shape() == dl::shape<"M=1, N=2, chunk=2, half=2, pair=2">{});
  dl::for_each_index(again.shape(), [&](auto i) { CHECK(again(i) == place(after(i))); });
  CHECK(outcome(dl::try_redistribute(held, sums, dl::rename<"M -> N, N -> M">(sums))) ==
        "redistribute: the element (N=1, M=0) would have to move from thread 0 to thread 4");
}

TEST_CASE("rows views a fragment as ldmatrix fills it") {
  auto four = dl::fragment<std::int16_t>(dl::shape<"M=32, K=16">{}, mma::a);
  CHECK(&dl::nvidia::rows(four, mma::a)(1, 0, 5) == &four(1, 0, 1, 0, 1));
  auto two = dl::fragment<std::int16_t>(mma::b.tile(), mma::b);
  const auto row = dl::nvidia::rows(two, mma::b);
  CHECK(row.shape() == dl::shape<"N=1, K=1, V=8">{});
  CHECK((row.inside(0, 0, 3) && !row.inside(0, 0, 4)));
}

TEST_CASE("a distribution is streamed and drawn") {
  std::ostringstream out;
  out << sums;
  CHECK(out.str() == "M=(half=2 group=8), N=(member=4 pair=2) -> lane=(group member), half, pair");
  CHECK(dl::draw_threads(sums).find(">T31<") != std::string::npos);
  CHECK(fails_with(dl::try_draw_threads(dl::distribution<"A=2, B=2, C=2 -> A, B, C">{}), dl::errc::rank_mismatch));
}
